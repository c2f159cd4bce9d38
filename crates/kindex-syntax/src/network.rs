//! Addresses as Kubernetes' older fields read them: a part may have leading zeros, and is still decimal.
//!
//! For the strict form, use `str::parse::<IpAddr>`.

use std::net::IpAddr;

pub fn ip(text: &str) -> Option<IpAddr> {
    if !text.bytes().all(|byte| byte.is_ascii_hexdigit() || b".:".contains(&byte)) {
        return None;
    }
    text.parse().ok().or_else(|| {
        let parts = text.split_inclusive(['.', ':']).map(|part| {
            let digits = part.trim_end_matches(['.', ':']);
            let zeros = digits.len() - digits.trim_start_matches('0').len();
            &part[zeros.min(digits.len().saturating_sub(1))..]
        });
        parts.collect::<String>().parse().ok()
    })
}

/// The address as written, and the length of the prefix.
pub fn cidr(text: &str) -> Option<(IpAddr, u8)> {
    let (address, length) = text.split_once('/')?;
    let (address, bits) = (ip(address)?, length.parse().ok()?);
    (!length.starts_with('+') && bits <= if address.is_ipv4() { 32 } else { 128 }).then_some((address, bits))
}

pub fn is_link_local(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

pub fn is_link_local_multicast(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.octets()[..3] == [224, 0, 0],
        IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
    }
}

#[cfg(test)]
mod tests {
    use super::{cidr, ip};

    #[test]
    fn leading_zeros_are_decimal() {
        assert_eq!(ip("010.0.00.1"), "10.0.0.1".parse().ok());
        assert_eq!(ip("10.0.0"), None);
        assert_eq!(cidr("10.0.0.0/33"), None);
        assert_eq!(cidr("fd00::/64").map(|(_, bits)| bits), Some(64));
    }
}
