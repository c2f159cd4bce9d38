//! ServiceCIDR and IPAddress, which take addresses only in their one canonical spelling.

use std::net::IpAddr;

use ipnet::IpNet;

use super::address::is_spelt;
use crate::syntax::Name;
use crate::{At, Check, RuleSet, rules};

rules! {
    SERVICE_CIDR: Error "service-cidr" "A ServiceCIDR has one canonical range, or one of each IP family.";
    IP_ADDRESS: Error "ip-address-object" "An IPAddress is named by a canonical address, and refers to its parent.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Service address ranges", RULES)
    .checks(&[("networking.*.ServiceCIDR", service_cidr), ("networking.*.IPAddress", ip_address)]);

fn service_cidr(check: &mut Check, object: At) {
    let ranges = object.get("spec").get("cidrs");
    _ = check.require(SERVICE_CIDR, ranges) && check.at_most(SERVICE_CIDR, ranges, 2);
    let mut previous = None;
    for at in ranges.items().take(2) {
        match at
            .text()
            .parse::<IpNet>()
            .ok()
            .filter(|range| is_spelt(at.text(), &range.trunc()) && range.addr().to_canonical() == range.addr())
        {
            None => check.must_be(
                SERVICE_CIDR,
                at,
                "a range in its shortest form and without host bits, such as `10.96.0.0/16`",
            ),
            Some(range) if previous.replace(range.addr().is_ipv4()) == Some(range.addr().is_ipv4()) => {
                check.must_be(SERVICE_CIDR, at, "of the other IP family than the first")
            }
            Some(_) => true,
        };
    }
}

fn ip_address(check: &mut Check, object: At) {
    let name = object.get("metadata").get("name");
    if !name.text().parse::<IpAddr>().is_ok_and(|address| is_spelt(name.text(), &address.to_canonical())) {
        check.must_be(IP_ADDRESS, name, "an IP address in its shortest form");
    }
    let parent = object.get("spec").get("parentRef");
    if check.require_present(IP_ADDRESS, parent, "") {
        check.optional_name(IP_ADDRESS, parent.get("group"), Name::DnsSubdomain);
        check.optional_name(IP_ADDRESS, parent.get("namespace"), Name::PathSegment);
        check.path_segment(IP_ADDRESS, parent.get("resource"));
        check.path_segment(IP_ADDRESS, parent.get("name"));
    }
}
