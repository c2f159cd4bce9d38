//! What `os` rules out, and Windows' own options.

use kindex_releases::Gate;

use super::all_containers;
use crate::syntax::Name;
use crate::{At, Check, RuleSet, rules};

rules! {
    OS: Error "pod-os" "`os.name` is `linux` or `windows`, and the pod sets nothing that belongs to the other.";
    OPTIONS: Error "windows-options" "A Windows user name and credential spec are well formed.";
    HOST_PROCESS: Error "host-process" "Either all containers of a pod are host processes, on the host's network, or none is.";
}

pub(crate) const RULE_SET: &RuleSet = &RuleSet::new("Operating systems", RULES).checks(&[
    ("core.v1.WindowsSecurityContextOptions", windows_options),
    ("core.v1.PodSpec", operating_system),
    ("core.v1.PodSpec", host_processes),
]);

/// Fields of a pod's or a container's security context, each with the gate that keeps it.
const LINUX_ONLY: &[(&str, Option<Gate>)] = &[
    ("allowPrivilegeEscalation", None),
    ("appArmorProfile", None),
    ("capabilities", None),
    ("fsGroup", None),
    ("fsGroupChangePolicy", None),
    ("privileged", None),
    ("procMount", None),
    ("readOnlyRootFilesystem", None),
    ("runAsGroup", None),
    ("runAsUser", None),
    ("seLinuxChangePolicy", Some(Gate::SELinuxChangePolicy)),
    ("seLinuxOptions", None),
    ("seccompProfile", None),
    ("supplementalGroups", None),
    ("supplementalGroupsPolicy", Some(Gate::SupplementalGroupsPolicy)),
];

fn operating_system(check: &mut Check, spec: At) {
    let Some(name) = spec.get("os").present().map(|os| os.get("name")) else { return };
    check.require_one_of(OS, name, &["linux", "windows"]);
    let contexts = all_containers(spec).chain([spec]).map(|owner| owner.get("securityContext"));
    match name.text() {
        "linux" => contexts.for_each(|context| _ = check.forbid(OS, context.get("windowsOptions"), "in a Linux pod")),
        "windows" => {
            const WINDOWS: &str = "in a Windows pod";
            for context in contexts {
                for &(field, gate) in LINUX_ONLY {
                    if gate.is_none_or(|gate| check.gates.is_on(gate)) {
                        check.forbid(OS, context.get(field), WINDOWS);
                    }
                }
            }
            for field in [spec.get("hostPID"), spec.get("hostIPC"), spec.get("securityContext").get("sysctls")] {
                check.forbid_nonzero(OS, field, WINDOWS);
            }
            check.forbid(OS, spec.get("shareProcessNamespace"), WINDOWS);
            if check.gates.is_on(Gate::UserNamespacesSupport) {
                check.forbid(OS, spec.get("hostUsers"), WINDOWS);
            }
        }
        _ => {}
    }
}

fn windows_options(check: &mut Check, options: At) {
    check.name_if_written(OPTIONS, options.get("gmsaCredentialSpecName"), Name::DnsSubdomain);
    if let Some(credentials) = options.get("gmsaCredentialSpec").present() {
        check.require(OPTIONS, credentials);
        check.at_most(OPTIONS, credentials, 64 * 1024);
    }
    if let Some(account) = options.get("runAsUserName").present()
        && check.require(OPTIONS, account)
        && let Some(wanted) = account_problem(account.text())
    {
        check.must_be(OPTIONS, account, wanted);
    }
}

/// What a Windows account, `user` or `DOMAIN\user`, should have been.
fn account_problem(account: &str) -> Option<&'static str> {
    let (domain, user) = account.split_once('\\').unwrap_or(("", account));
    let short =
        domain.chars().count() <= 15 && !domain.starts_with('.') && !domain.contains(|c| "/:*?\"<>|".contains(c));
    let dns =
        || domain.len() < 256 && domain.to_ascii_lowercase().split('.').all(|label| Name::DnsLabel.accepts(label));
    if account.contains(|c: char| c.is_ascii_control()) {
        Some("free of control characters")
    } else if account.starts_with('\\') || !short && !dns() {
        Some("a user with a NetBIOS or DNS domain before the `\\`")
    } else if user.len() > 104 || user.chars().all(|c| matches!(c, '.' | ' ')) {
        Some("a user name of 1 to 104 characters, not all dots or spaces")
    } else {
        user.contains(|c| "\"/\\:;|=,+*?<>@[]".contains(c)).then_some("a user name with none of `\"/\\:;|=,+*?<>@[]`")
    }
}

fn host_processes(check: &mut Check, spec: At) {
    let setting = |owner| At::get(owner, "securityContext").get("windowsOptions").get("hostProcess");
    let (pod, containers) = (setting(spec), all_containers(spec).map(setting));
    let is_host = |own: &At| own.bool().or(pod.bool()) == Some(true);
    if let Some(of_pod) = pod.bool()
        && let Some(own) = containers.clone().find(|own| own.bool() == Some(!of_pod))
    {
        check.must_be_instead(HOST_PROCESS, own, &format!("`{of_pod}`, like the pod's"), &of_pod.to_string());
    } else if containers.clone().any(|own| is_host(&own)) {
        if let Some(other) = containers.clone().find(|own| !is_host(own)) {
            check.must_be_instead(HOST_PROCESS, other, "`true` in every container once it is in one", "true");
        }
        if !spec.get("hostNetwork").is_true() {
            check.must_be_instead(HOST_PROCESS, spec.get("hostNetwork"), "`true` in a pod of host processes", "true");
        }
    }
}
