//! What `serve` refuses, on servers that these tests start. `tests/browser` tries its page.

use crate::sandbox::{PROGRAM, Sandbox, assert_has};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const SHOP: &str = "slot,name,cost,damage\nweapon,Pike,7,4\nweapon,Maul,30,20\n";
const QUESTION: &str = "/answer?boss.hp=20&boss.damage=5&boss.armor=0";

pub struct Served {
    pub sandbox: Sandbox,
    child: Child,
    port: u16,
}

impl Served {
    pub fn start() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("shop.csv", SHOP);
        let mut command = Command::new(PROGRAM);
        command
            .args("serve --port 0 --quiet --shop shop.csv --hp 1..5".split(' '))
            .current_dir(sandbox.path(""));
        let (mut child, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port =
            line.split_once("http://127.0.0.1:").and_then(|(_, rest)| rest.split_once('/')?.0.parse().ok());
        Self { sandbox, child, port: port.unwrap_or(0) }
    }

    fn connect(&self) -> TcpStream {
        assert_ne!(self.port, 0, "the server did not start");
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// The status and the body.
    fn send(&self, request: &str) -> (u16, String) {
        let (mut stream, mut reply) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get_with(&self, target: &str, headers: &str) -> (u16, String) {
        self.send(&format!("GET {target} HTTP/1.1\r\nHost: localhost:{}\r\n{headers}\r\n", self.port))
    }

    pub fn get(&self, target: &str) -> (u16, String) {
        self.get_with(target, "")
    }

    pub fn post(&self, path: &str, form: &str) -> (u16, String) {
        self.send(&format!(
            "POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{form}",
            form.len()
        ))
    }

    /// The last report of a question's job.
    pub fn ask(&self, question: &str) -> Value {
        let (path, form) = question.split_once('?').unwrap();
        let reports = (0..400).map(|_| serde_json::from_str::<Value>(&self.post(path, form).1).unwrap());
        reports.into_iter().find(|report| report["isDone"] == true).unwrap()
    }

    /// The cost of the cheapest win.
    pub fn cost(&self, changes: &str) -> String {
        let report = self.ask(&format!("{QUESTION}{changes}"));
        let win = report["found"]["run"][1].as_u64().unwrap_or_else(|| panic!("{report}")) as usize;
        report["found"]["interned"]["loadouts"][win][0].as_str().unwrap().into()
    }

    fn wait_until(&self, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            if is_so(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("the server did not follow its files: {}", self.get("/state").1);
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn what_ifs_are_answered_and_bad_ones_explained() {
    let served = Served::start();
    let costs = ["", "&ban=Pike", "&require=maul", "&player.hp=10", ""].map(|changes| served.cost(changes));
    assert_eq!(costs, ["7", "30", "30", "30", "7"]);
    for (changes, words) in [
        ("&ban=Pik", "did you mean"),
        ("&ban=Pike&ban=Maul", "no loadout is legal"),
        ("&require=Pike&ban=Pike", "both required and banned"),
        ("&boss.hp=0", "at least 1 hp"),
        ("&boss.damage=1000000d1000000", "limit"),
        ("&budget=b.purse", "which the game's rules do not"),
        ("&shop=shop.csv", "no part of a question"),
    ] {
        assert_has(
            served.ask(&format!("{QUESTION}{changes}"))["failure"]["error"].as_str().unwrap(),
            &[words],
        );
    }
}

/// The kernel's own list says where the server listens, so no other address need be tried.
#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let served = Served::start();
    let tables = ["tcp", "tcp6"]
        .map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default());
    let sockets =
        tables.iter().flat_map(|table| table.lines()).map(|line| line.split_whitespace().collect::<Vec<_>>());
    let listening = sockets.filter(|fields| fields[3] == "0A");
    let ours: Vec<_> =
        listening.filter_map(|fields| fields[1].strip_suffix(&format!(":{:04X}", served.port))).collect();
    assert_eq!(ours, [format!("{:08X}", u32::from_ne_bytes(Ipv4Addr::LOCALHOST.octets()))]);
}

#[test]
fn other_hosts_and_other_sites_are_refused() {
    let served = Served::start();
    let with_host = |host: &str| served.send(&format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n")).0;
    let hosts = ["127.0.0.1", "LOCALHOST", "game.example", "localhost.example", ""];
    assert_eq!(hosts.map(|host| with_host(&format!("{host}:{}", served.port))), [200, 200, 403, 403, 403]);
    let forwarded = ["localhost:9000", "localhost", "game.example:9000", "localhost:9000.game.example"];
    assert_eq!(forwarded.map(with_host), [200, 200, 403, 403]);
    assert_eq!(served.send("GET / HTTP/1.0\r\n\r\n").0, 400);
    assert_eq!(served.get_with("/", "Host: game.example\r\n").0, 400);
    assert_eq!(
        ["/", QUESTION].map(|target| served.get_with(target, "Sec-Fetch-Site: cross-site\r\n").0),
        [200, 403]
    );
}

#[test]
fn an_absolute_target_is_served_if_it_names_this_machine() {
    let served = Served::start();
    let targets =
        ["http://localhost:9/state", "HTTP://127.0.0.1", "http://localhost/lost", "http://game.example/"];
    assert_eq!(targets.map(|target| served.get(target).0), [200, 200, 404, 403]);
}

#[test]
fn head_gets_no_body() {
    let served = Served::start();
    let head = |target, host| served.send(&format!("HEAD {target} HTTP/1.1\r\nHost: {host}\r\n\r\n"));
    let replies = [head("/", "localhost"), head("/lost", "localhost"), head("/", "game.example")];
    assert_eq!(replies, [200, 404, 403].map(|status| (status, String::new())));
}

#[test]
fn no_file_is_served() {
    let served = Served::start();
    let whole_path = served.sandbox.path("shop.csv");
    for target in ["/shop.csv", "/./shop.csv", "/state/../shop.csv", whole_path.to_str().unwrap()] {
        let (status, body) = served.get(target);
        assert!(status == 404 && !body.contains("Pike"), "{target}");
    }
}

#[test]
fn a_request_is_small_and_a_stalled_one_blocks_no_other() {
    let served = Served::start();
    let mut stalled = served.connect();
    stalled.write_all(b"GET /sta").unwrap();
    let (status, body) = served.get(&format!("{QUESTION}&ban={}", "x".repeat(40_000)));
    assert_eq!(status, 414);
    assert_has(&body, &["32,768 bytes"]);
    assert_eq!(served.get_with("/", &format!("Cookie: {}\r\n", "x".repeat(40_000))).0, 431);
    assert_eq!(served.get_with("/", "Content-Length: 50000000\r\n").0, 413);
    assert_eq!(served.get_with("/", "Transfer-Encoding: chunked\r\n").0, 411);
    assert_eq!(served.send("PUT / HTTP/1.1\r\nHost: localhost\r\n\r\n").0, 405);
    assert_eq!(served.send("hello\r\n\r\n").0, 400);
    assert_eq!(served.cost(""), "7");

    let mut reply = String::new();
    stalled.write_all(b"te HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    stalled.read_to_string(&mut reply).unwrap();
    assert_has(&reply, &["200 OK", "\r\nDate: ", " GMT\r\n", "edition"]);
}

#[test]
fn a_busy_port_and_a_broken_game_are_clear_errors() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    Sandbox::new()
        .refuses(&format!("serve --port {port}"), &[&format!("port {port}: it is in use"), "--port"]);
    Sandbox::new().refuses("serve --port 0 --shop lost.csv", &["lost.csv"]);
}

#[test]
fn a_saved_sheet_is_followed_and_a_broken_one_keeps_the_last_good_game() {
    let served = Served::start();
    served.sandbox.write("shop.csv", SHOP.replace("Pike,7", "Pike,11"));
    served.wait_until(|served| served.cost("") == "11");

    served.sandbox.write("shop.csv", SHOP.replace("Maul,30,20", "Maul,30,plenty"));
    served.wait_until(|served| served.get("/state").1.contains("shop.csv, line 3"));
    assert_eq!(served.cost(""), "11");
    served.wait_until(|served| served.get("/").1.contains("The cheapest win costs 11 gold."));

    std::fs::remove_file(served.sandbox.path("shop.csv")).unwrap();
    served.wait_until(|served| !served.get("/state").1.contains("line 3"));
    served.sandbox.write("shop.csv", SHOP);
    served.wait_until(|served| served.cost("") == "7");
    assert_has(&served.get("/state").1, &[r#""broken":null"#]);
}
