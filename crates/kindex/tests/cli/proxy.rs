//! `pull` through proxies.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::json;

use crate::mock_cluster::{Cluster, TOKEN};
use crate::support::*;

/// Gives its port, and the hosts that it is asked for. Whatever the host, it connects to loopback.
fn start_proxy(handshake: fn(&mut TcpStream) -> (String, u16)) -> (u16, Receiver<String>) {
    let (listener, (sender, hosts)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let (host, port) = handshake(&mut client);
            sender.send(host).unwrap();
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            for [mut from, mut to] in
                [[&client, &server], [&server, &client]].map(|ends| ends.map(|end| end.try_clone().unwrap()))
            {
                thread::spawn(move || (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Write)));
            }
        }
    });
    (port, hosts)
}

fn take(client: &mut TcpStream, count: u8) -> Vec<u8> {
    let mut bytes = vec![0; count.into()];
    client.read_exact(&mut bytes).unwrap();
    bytes
}

fn socks_handshake(client: &mut TcpStream) -> (String, u16) {
    let methods = take(client, 2)[1];
    take(client, methods);
    client.write_all(&[5, 0]).unwrap();
    let [5, 1, 0, 3, length] = take(client, 5)[..] else { panic!("the proxy was not given a name to resolve") };
    let (host, port) = (take(client, length), take(client, 2));
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    (String::from_utf8(host).unwrap(), u16::from_be_bytes([port[0], port[1]]))
}

fn http_handshake(client: &mut TcpStream) -> (String, u16) {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(take(client, 1)[0].into());
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
    let (host, port) = head.split(' ').nth(1).unwrap().split_once(':').unwrap();
    (host.into(), port.parse().unwrap())
}

fn cluster_named(host: &str) -> Cluster {
    let cluster = Cluster::start(host, None);
    Cluster { server: cluster.server.replace("127.0.0.1", host), ..cluster }
}

#[test]
fn a_socks_proxy_is_given_the_server_s_name() {
    let (cluster, (port, hosts)) = (cluster_named("localhost"), start_proxy(socks_handshake));
    let settings = json!({"certificate-authority": "ca.crt", "proxy-url": format!("socks5://127.0.0.1:{port}")});
    cluster.pull(settings, json!({"token": TOKEN})).exits(0);
    assert_eq!(hosts.try_recv().unwrap(), "localhost");
}

/// Loopback never goes through a proxy. On Linux, 0.0.0.0 leads to the same server without counting as loopback.
#[cfg(target_os = "linux")]
#[test]
fn the_environment_s_proxy_is_used_outside_the_ranges_of_no_proxy() {
    let (cluster, (port, hosts)) = (cluster_named("0.0.0.0"), start_proxy(http_handshake));
    cluster.write_kubeconfig(json!({"certificate-authority": "ca.crt"}), json!({"token": TOKEN}));
    for (no_proxy, is_proxied) in [("192.0.2.0/24", true), ("a.example, 0.0.0.0/8,", false)] {
        let mut command = cluster.folder.command("pull");
        Run::of(command.env("HTTPS_PROXY", format!("127.0.0.1:{port}")).env("NO_PROXY", no_proxy), b"").exits(0);
        assert_eq!(hosts.try_iter().count() > 0, is_proxied, "{no_proxy}");
    }
}
