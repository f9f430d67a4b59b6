//! One request and its reply on each connection, with the checks on who may ask and how much.

use crate::limits;
use crate::words::grouped;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

const MOST_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(limits::REQUEST_SECONDS);
const LINGER: Duration = Duration::from_secs(1);
/// The page loads nothing, and talks only to this server.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'";

#[derive(Clone, Copy)]
pub enum Status {
    Fine,
    BadRequest,
    Forbidden,
    NotFound,
    WrongMethod,
    Late,
    NoLength,
    BodyTooLarge,
    AddressTooLong,
    HeadersTooLarge,
    Busy,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Fine => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::WrongMethod => "405 Method Not Allowed",
            Self::Late => "408 Request Timeout",
            Self::NoLength => "411 Length Required",
            Self::BodyTooLarge => "413 Content Too Large",
            Self::AddressTooLong => "414 URI Too Long",
            Self::HeadersTooLarge => "431 Request Header Fields Too Large",
            Self::Busy => "503 Service Unavailable",
        }
    }
}

pub struct Request {
    /// A `HEAD` gets the reply to a `GET`, less its body.
    pub is_head: bool,
    pub path: String,
    /// The query of a `GET`, or the body of a `POST`.
    pub form: Vec<u8>,
}

/// `None` once the time is up or the client has gone.
fn read_by(mut stream: &TcpStream, buffer: &mut [u8], deadline: Instant) -> Option<usize> {
    stream.set_read_timeout(Some(deadline.checked_duration_since(Instant::now())?)).ok()?;
    stream.read(buffer).ok().filter(|&count| count > 0)
}

fn late() -> Reply {
    Reply::refusal(Status::Late, "the request did not arrive whole; send it again")
}

fn too_large(status: Status, what: &str, limit: usize) -> Reply {
    Reply::refusal(status, &format!("the request's {what} is past the limit of {} bytes", grouped(limit)))
}

impl Request {
    pub fn read(stream: &TcpStream) -> Result<Self, Reply> {
        let (mut buffer, mut filled, deadline) =
            (vec![0; limits::REQUEST_BYTES], 0, Instant::now() + PATIENCE);
        while filled < buffer.len() {
            filled += read_by(stream, &mut buffer[filled..], deadline).ok_or_else(late)?;
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            let status = parsed.parse(&buffer[..filled]).map_err(|cause| {
                Reply::refusal(Status::BadRequest, &format!("the request cannot be read: {cause}"))
            })?;
            let httparse::Status::Complete(head) = status else { continue };
            let is_head = parsed.method == Some("HEAD");
            let (mut request, length) =
                Self::checked(&parsed).map_err(|refusal| refusal.without_body_if(is_head))?;
            if parsed.method == Some("POST") {
                request.form = buffer[head..filled].into();
                while request.form.len() < length {
                    let count = read_by(stream, &mut buffer, deadline).ok_or_else(late)?;
                    request.form.extend(&buffer[..count]);
                }
                request.form.truncate(length);
            }
            return Ok(request);
        }
        Err(match buffer.contains(&b'\n') {
            true => too_large(Status::HeadersTooLarge, "head", limits::REQUEST_BYTES),
            false => too_large(Status::AddressTooLong, "address", limits::REQUEST_BYTES),
        })
    }

    /// With the length of its body.
    fn checked(parsed: &httparse::Request) -> Result<(Self, usize), Reply> {
        let values = |name: &'static str| {
            let named = parsed.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
            named.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
        };
        // Another site can point a name of its own at this machine, and would then be allowed to read the replies.
        // Any port will do, since a tunnel may forward one of its own.
        let is_ours = |host: String| {
            let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
            ["127.0.0.1", "localhost"].contains(&name.map_or(&*host, |(name, _)| name))
        };
        if values("host").count() != 1 {
            return Err(Reply::refusal(Status::BadRequest, "a request must have one Host header"));
        }
        // An absolute target names the host itself.
        let target = parsed.path.unwrap_or_default();
        let absolute =
            target.split_at_checked(7).filter(|(scheme, _)| scheme.eq_ignore_ascii_case("http://"));
        let (host, target) = match absolute {
            Some((_, rest)) => {
                let (host, target) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
                (host.to_lowercase(), target)
            }
            None => (values("host").collect(), target),
        };
        if !is_ours(host) {
            return Err(Reply::refusal(
                Status::Forbidden,
                "this server answers only to 127.0.0.1 and localhost",
            ));
        }
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let path = if path.is_empty() { "/" } else { path };
        // A link may lead to the page, but no other site may set the engine to work.
        if path != "/" && values("sec-fetch-site").any(|site| site != "same-origin" && site != "none") {
            return Err(Reply::refusal(Status::Forbidden, "only this server's own page may ask questions"));
        }
        if !matches!(parsed.method, Some("GET" | "HEAD" | "POST")) {
            return Err(Reply::refusal(Status::WrongMethod, "only GET, HEAD and POST are served"));
        }
        let length = values("content-length").next().map_or(Ok(0), |length| length.trim().parse());
        let (Ok(length), 0) = (length, values("transfer-encoding").count()) else {
            return Err(Reply::refusal(Status::NoLength, "a body must have a Content-Length"));
        };
        if length > limits::REQUEST_BODY_BYTES {
            return Err(too_large(Status::BodyTooLarge, "body", limits::REQUEST_BODY_BYTES));
        }
        Ok((Self { is_head: parsed.method == Some("HEAD"), path: path.into(), form: query.into() }, length))
    }
}

pub struct Reply {
    status: Status,
    content_type: &'static str,
    body: Arc<str>,
    is_body_sent: bool,
}

impl Reply {
    pub fn page(html: Arc<str>) -> Self {
        Self { status: Status::Fine, content_type: "text/html", body: html, is_body_sent: true }
    }

    pub fn sheet(csv: String) -> Self {
        Self { content_type: "text/csv", ..Self::page(csv.into()) }
    }

    pub fn without_body_if(self, is_head: bool) -> Self {
        Self { is_body_sent: !is_head, ..self }
    }

    pub fn json(status: Status, value: &Value) -> Self {
        Self { status, content_type: "application/json", ..Self::page(value.to_string().into()) }
    }

    pub fn refusal(status: Status, message: &str) -> Self {
        Self::json(status, &json!({ "error": message }))
    }

    /// If the client has gone there is nobody to tell.
    pub fn send(&self, mut stream: &TcpStream) {
        let head = format!(
            "HTTP/1.1 {}\r\nDate: {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\nAllow: GET, HEAD, POST\r\nCache-Control: no-store\r\n\
             X-Content-Type-Options: nosniff\r\nContent-Security-Policy: {POLICY}\r\nConnection: close\r\n\r\n",
            self.status.line(),
            httpdate::fmt_http_date(SystemTime::now()),
            self.content_type,
            self.body.len()
        );
        let body = if self.is_body_sent { &*self.body } else { "" };
        stream
            .set_write_timeout(Some(PATIENCE))
            .and_then(|()| stream.write_all((head + body).as_bytes()))
            .ok();
    }
}

/// Closing with bytes unread would reset the connection, and the client might lose the reply.
pub fn hang_up(stream: &TcpStream) {
    stream.shutdown(Shutdown::Write).ok();
    let (mut unread, deadline) = ([0; 4096], Instant::now() + LINGER);
    while read_by(stream, &mut unread, deadline).is_some() {}
}

/// Whether the client has closed its end, as a page does when it has a newer question.
pub fn has_left(stream: &TcpStream) -> bool {
    let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
    stream.set_nonblocking(false).ok();
    peeked.map_or_else(|cause| cause.kind() != std::io::ErrorKind::WouldBlock, |count| count == 0)
}
