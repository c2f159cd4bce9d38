//! URLs, addresses and address ranges.

use std::net::IpAddr;
use std::rc::Rc;

use kindex_syntax::{self as syntax, is_link_local, is_link_local_multicast};

use super::{Library, Row, read, takes};
use crate::meter::{Fault, Outcome};
use crate::value::Map;
use crate::value::Value::{self, Bool, Cidr, Int, Ip, String as Text, Url};

pub(super) const NETWORK: Library = Library {
    gate: None,
    rows: &[
        Row("isURL", "(string)bool", takes!([Text(text)] => Bool(syntax::Url::is_absolute(text)))),
        Row(
            "url",
            "(string)URL",
            takes!([Text(text)] => {
                let url = syntax::Url::parse(text).filter(|_| syntax::Url::is_absolute(text));
                Url(Rc::new(read(url, text, "an absolute URL or path")?))
            }),
        ),
        Row("getScheme", "URL.()string", takes!([Url(url)] => Value::text(url.scheme.clone()))),
        Row("getHost", "URL.()string", takes!([Url(url)] => Value::text(url.host.clone()))),
        Row("getHostname", "URL.()string", takes!([Url(url)] => Value::text(url.host_and_port().0.to_owned()))),
        Row("getPort", "URL.()string", takes!([Url(url)] => Value::text(url.host_and_port().1.to_owned()))),
        Row("getEscapedPath", "URL.()string", takes!([Url(url)] => Value::text(url.escaped_path()))),
        Row(
            "getQuery",
            "URL.()map<string,list<string>>",
            takes!(context; [Url(url)] => context.meter.charge(url.query.len() / 10).map(|()| query(url))?),
        ),
        Row("isIP", "(string)bool", takes!([Text(text)] => Bool(strict_address(text).is_some()))),
        Row("ip", "(string)IP CIDR.()IP", takes!([Cidr(address, _)] => Ip(*address), [text] => Ip(address(text)?))),
        Row(
            "ip.isCanonical",
            "(string)bool",
            takes!([value @ Text(text)] => Bool(address(value)?.to_string() == *text)),
        ),
        Row("family", "IP.()int", takes!([Ip(address)] => Int(if address.is_ipv4() { 4 } else { 6 }))),
        Row("isUnspecified", "IP.()bool", takes!([Ip(address)] => Bool(address.is_unspecified()))),
        Row("isLoopback", "IP.()bool", takes!([Ip(address)] => Bool(address.is_loopback()))),
        Row("isLinkLocalUnicast", "IP.()bool", takes!([Ip(address)] => Bool(is_link_local(address)))),
        Row("isLinkLocalMulticast", "IP.()bool", takes!([Ip(address)] => Bool(is_link_local_multicast(address)))),
        Row(
            "isGlobalUnicast",
            "IP.()bool",
            takes!([Ip(address)] => {
                let special = address.is_unspecified() || address.is_loopback() || address.is_multicast();
                Bool(!special && !is_link_local(address) && *address != IpAddr::from([255; 4]))
            }),
        ),
        Row("isCIDR", "(string)bool", takes!([text @ Text(_)] => Bool(range(text).is_ok()))),
        Row("cidr", "(string)CIDR", takes!([text] => range(text).map(|(address, bits)| Cidr(address, bits))?)),
        Row("prefixLength", "CIDR.()int", takes!([Cidr(_, bits)] => Int((*bits).into()))),
        Row("masked", "CIDR.()CIDR", takes!([Cidr(address, bits)] => Cidr(masked(*address, *bits), *bits))),
        Row(
            "containsIP",
            "CIDR.(IP)bool CIDR.(string)bool",
            takes!([Cidr(base, bits), other] => Bool(masked(*base, *bits) == masked(address(other)?, *bits))),
        ),
        Row(
            "containsCIDR",
            "CIDR.(CIDR)bool CIDR.(string)bool",
            takes!([Cidr(base, bits), other] => {
                let (other, other_bits) = range(other)?;
                Bool(other_bits >= *bits && masked(*base, *bits) == masked(other, *bits))
            }),
        ),
    ],
};

fn query(url: &syntax::Url) -> Value<'static> {
    let mut names = std::collections::BTreeMap::<_, Vec<_>>::new();
    url.query_pairs().for_each(|(name, value)| names.entry(name).or_default().push(Value::text(value)));
    Value::Map(Map::Made(names.into_iter().map(|(name, values)| (Value::text(name), Value::list(values))).collect()))
}

/// No leading zeros, no zone, and no IPv4 address in IPv6 form.
fn strict_address(text: &str) -> Option<IpAddr> {
    text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address)
}

fn address(value: &Value) -> Outcome<'static, IpAddr> {
    match value {
        Ip(address) => Ok(*address),
        Text(text) => read(strict_address(text), text, "an IP address"),
        _ => Err(Fault::Mismatch),
    }
}

fn range(value: &Value) -> Outcome<'static, (IpAddr, u8)> {
    match value {
        Cidr(address, bits) => Ok((*address, *bits)),
        Text(text) => {
            let is_strict =
                |&(_, bits): &(IpAddr, u8)| text.strip_suffix(&format!("/{bits}")).and_then(strict_address).is_some();
            read(syntax::cidr(text).filter(is_strict), text, "an address range")
        }
        _ => Err(Fault::Mismatch),
    }
}

fn masked(address: IpAddr, bits: u8) -> IpAddr {
    match address {
        IpAddr::V4(address) => IpAddr::V4((address.to_bits() & !u32::MAX.unbounded_shr(bits.into())).into()),
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() & !u128::MAX.unbounded_shr(bits.into())).into()),
    }
}
