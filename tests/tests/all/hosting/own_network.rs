//! A network namespace for one test, so that its multicast reaches nothing else.

use std::net::Ipv4Addr;
use std::process::Command;

use antfront_tests::programs;

pub const OWN_IP: Ipv4Addr = Ipv4Addr::new(192, 168, 77, 2);

/// Runs the calling test again, on a machine that has one link and a default route.
pub fn in_own_network(test: impl FnOnce()) {
    let namespace = std::fs::read_link("/proc/self/ns/net").unwrap();
    if std::env::var_os("OUTER_NETWORK").is_some_and(|outer| outer != namespace) {
        ip("link set lo up");
        add_link("lan", &format!("{OWN_IP}/24"));
        ip("route add default dev lan");
        return test();
    }
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net"]).arg(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env("OUTER_NETWORK", namespace);
    // The programs deal with the developer's proxy in `main`, which a test of their library does not run.
    for variable in ["http_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(variable).env_remove(variable.to_uppercase());
    }
    let finished = programs::run(&mut command);
    assert!(finished.stdout.contains("ok. 1 passed"), "{}{}", finished.stdout, finished.stderr);
}

pub fn add_link(name: &str, address: &str) {
    ip(&format!("link add {name} type veth peer name {name}-far"));
    ip(&format!("address add {address} dev {name}"));
    ip(&format!("link set {name} up"));
    ip(&format!("link set {name}-far up"));
}

#[track_caller]
pub fn ip(words: &str) {
    let done = programs::run(Command::new("sh").arg("-c").arg(format!("PATH=$PATH:/usr/sbin:/sbin; ip {words}")));
    assert_eq!(done.status, Some(0), "{done:?}");
}
