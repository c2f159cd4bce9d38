//! Which proxy a request goes through.

use std::net::IpAddr;

use anyhow::{Result, anyhow};
use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

/// As in kubectl: the cluster's own `proxy-url`, or else the variable for the server's scheme.
pub(crate) fn for_cluster(proxy_url: Option<&str>, server: &Uri) -> Result<Option<Proxy>> {
    let name = if is_https(server) { "HTTPS_PROXY" } else { "HTTP_PROXY" };
    let (url, source) = match (proxy_url, variable(name)) {
        (Some(url), _) => (url.to_owned(), "its `proxy-url`"),
        (None, Some(url)) if !is_exempt(server) => (url, name),
        _ => return Ok(None),
    };
    // kubectl leaves it to a SOCKS proxy to resolve the name, which may be known only behind it.
    let proxy = Proxy::new(&url.replacen("socks5://", "socks5h://", 1));
    proxy.map(Some).map_err(|_| anyhow!("{source} is not a proxy's URL"))
}

pub(crate) fn for_download(url: &Uri) -> Option<Proxy> {
    // The HTTP client applies `NO_PROXY` again at each redirect, but knows neither ranges nor ports.
    Proxy::try_from_env().filter(|proxy| proxy.is_no_proxy(url) || !is_exempt(url))
}

fn variable(name: &str) -> Option<String> {
    [name, &name.to_ascii_lowercase()].into_iter().flat_map(std::env::var).find(|value| !value.is_empty())
}

fn is_https(url: &Uri) -> bool {
    url.scheme_str() == Some("https")
}

fn is_exempt(url: &Uri) -> bool {
    is_loopback_or_listed(url, &variable("NO_PROXY").unwrap_or_default())
}

fn is_loopback_or_listed(url: &Uri, no_proxy: &str) -> bool {
    let host = url.host().unwrap_or_default().to_ascii_lowercase();
    let port = format!(":{}", url.port_u16().unwrap_or(if is_https(url) { 443 } else { 80 }));
    let as_address = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    let address = as_address(&host);
    let names_host = |entry: &str| match address {
        Some(address) => {
            as_address(entry) == Some(address) || entry.parse().is_ok_and(|range: IpNet| range.contains(&address))
        }
        None => host == entry || host.ends_with(&format!(".{}", entry.trim_start_matches(['*', '.']))),
    };
    let covers = |entry: &str| entry == "*" || names_host(entry) || entry.strip_suffix(&port).is_some_and(names_host);
    host == "localhost"
        || address.is_some_and(|address| address.is_loopback())
        || no_proxy.to_ascii_lowercase().split(',').map(str::trim).filter(|entry| !entry.is_empty()).any(covers)
}

#[cfg(test)]
mod tests {
    use super::is_loopback_or_listed;

    #[test]
    fn no_proxy_takes_names_addresses_ranges_and_ports() {
        for (host, no_proxy, expected) in [
            ("127.0.0.2", "", true),
            ("[::1]:6443", "", true),
            ("api.example.", ",", false),
            ("api.example", "*", true),
            ("192.0.2.9:6443", "a, 192.0.2.0/28,", true),
            ("192.0.2.16", "192.0.2.0/28", false),
            ("[2001:db8::1]", "2001:db8::/32", true),
            ("[2001:db8::1]:6443", "[2001:db8::1]:6443", true),
            ("192.0.2.9", "192.0.2.9:443", true),
            ("192.0.2.9:6443", "192.0.2.9:443", false),
            ("api.shop.example", "Shop.example", true),
            ("api.shop.example", "*.shop.example", true),
            ("shop.example", ".shop.example", false),
            ("workshop.example", "shop.example", false),
        ] {
            let url = format!("https://{host}").parse().unwrap();
            assert_eq!(is_loopback_or_listed(&url, no_proxy), expected, "{host} in {no_proxy}");
        }
    }
}
