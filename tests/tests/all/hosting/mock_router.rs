//! A home router that answers as miniupnpd's `upnpsoap.c` does.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard};

use super::mock_http::MockHttp;
use super::own_network::OWN_IP;

const WAN_SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

pub struct MockRouter {
    state: Arc<Mutex<State>>,
    http: Option<MockHttp>,
}

#[derive(Default)]
pub struct State {
    /// miniupnpd leaves it empty when it is a private address, and while the line is down.
    pub outside_ip: &'static str,
    /// From `UDP 26870` to `192.168.77.2:26870`.
    pub forwards: BTreeMap<String, String>,
    /// A protocol that its permissions deny.
    pub denied: Option<&'static str>,
    http_port: Option<u16>,
}

impl MockRouter {
    pub fn start(outside_ip: &'static str) -> Self {
        let mut router = Self { state: Arc::default(), http: None };
        router.switch_on(outside_ip);
        let searches = UdpSocket::bind("0.0.0.0:1900").unwrap();
        searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &OWN_IP).unwrap();
        let state = Arc::clone(&router.state);
        std::thread::spawn(move || {
            while let Ok((_, asker)) = searches.recv_from(&mut [0; 1500]) {
                if let Some(port) = state.lock().unwrap().http_port {
                    let found = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{OWN_IP}:{port}/root.xml\r\n\r\n");
                    searches.send_to(found.as_bytes(), asker).unwrap();
                }
            }
        });
        router
    }

    /// With no `http_port` in its configuration, miniupnpd takes another port at each start.
    pub fn switch_on(&mut self, outside_ip: &'static str) {
        let state = Arc::clone(&self.state);
        let http = MockHttp::serve(&OWN_IP.to_string(), move |route, body| state.lock().unwrap().answer(route, body));
        *self.state() = State { outside_ip, http_port: Some(http.port), ..State::default() };
        self.http = Some(http);
    }

    pub fn switch_off(&mut self) {
        *self.state() = State::default();
        self.http = None;
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Each as `UDP 26870 to 192.168.77.2:26870`.
    pub fn forwards(&self) -> Vec<String> {
        self.state().forwards.iter().map(|(outside, inside)| format!("{outside} to {inside}")).collect()
    }
}

impl State {
    fn answer(&mut self, route: &str, body: &str) -> (u16, String) {
        let field = |name| body.split_once(&format!("<New{name}>")).and_then(|(_, rest)| rest.split('<').next());
        let [protocol, outside_port, client, inside_port] =
            ["Protocol", "ExternalPort", "InternalClient", "InternalPort"].map(|name| field(name).unwrap_or_default());
        let (outside, inside) = (format!("{protocol} {outside_port}"), format!("{client}:{inside_port}"));
        match route {
            "GET /root.xml" => (200, device()),
            "GET /actions.xml" => (200, actions()),
            _ if body.contains("GetExternalIPAddress") => {
                let address = format!("<NewExternalIPAddress>{}</NewExternalIPAddress>", self.outside_ip);
                reply("GetExternalIPAddress", &address)
            }
            _ if body.contains("DeletePortMapping") => match self.forwards.remove(&outside) {
                Some(_) => reply("DeletePortMapping", ""),
                None => fault(714, "NoSuchEntryInArray"),
            },
            _ if self.denied == Some(protocol) => fault(606, "Action not authorized"),
            _ if *self.forwards.entry(outside).or_insert(inside.clone()) == inside => reply("AddPortMapping", ""),
            _ => fault(718, "ConflictInMappingEntry"),
        }
    }
}

fn device() -> String {
    let urls = "<SCPDURL>/actions.xml</SCPDURL><controlURL>/control</controlURL>";
    let service = format!("<service><serviceType>{WAN_SERVICE}</serviceType>{urls}</service>");
    format!("<root><device><serviceList>{service}</serviceList></device></root>")
}

fn actions() -> String {
    let action = |name, arguments: &[&str]| {
        let argument = |name| format!("<argument><name>New{name}</name><direction>in</direction></argument>");
        let arguments: String = arguments.iter().map(argument).collect();
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    };
    let add =
        action("AddPortMapping", &["ExternalPort", "Protocol", "InternalPort", "InternalClient", "LeaseDuration"]);
    format!("<scpd><actionList>{add}{}</actionList></scpd>", action("DeletePortMapping", &["ExternalPort", "Protocol"]))
}

fn reply(action: &str, fields: &str) -> (u16, String) {
    (200, envelope(&format!("<u:{action}Response xmlns:u=\"{WAN_SERVICE}\">{fields}</u:{action}Response>")))
}

fn fault(code: u16, text: &str) -> (u16, String) {
    let error =
        format!("<UPnPError><errorCode>{code}</errorCode><errorDescription>{text}</errorDescription></UPnPError>");
    (500, envelope(&format!("<s:Fault><detail>{error}</detail></s:Fault>")))
}

fn envelope(body: &str) -> String {
    format!("<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>{body}</s:Body></s:Envelope>")
}
