//! The report's page over the live engine, for this machine alone.

mod edition;
mod http;
mod jobs;
mod questions;
mod semaphore;
mod sheets;
mod site;
mod watch;
mod what_if;

pub use watch::Loaded;

use crate::error::{Result, error};
use crate::limits;
use http::{Reply, Request, Status};
use semaphore::Semaphore;
use sheets::Sheet;
use site::Site;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;
use what_if::WhatIf;

/// After a failure to accept, such as too many open files, which may pass.
const PAUSE: Duration = Duration::from_millis(50);

pub struct Server {
    listener: TcpListener,
    port: u16,
    site: Arc<Site>,
}

impl Server {
    /// Fails if the port is taken or the game does not load. `load` is called again whenever one of its files changes.
    pub fn start(port: u16, load: impl FnMut() -> Loaded + Send + 'static) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (address, listener) = bound.map_err(|cause| {
            let cause =
                if cause.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { cause.to_string() };
            error!("cannot listen on port {port}: {cause}; choose another")
                .flags("--port N, or --port 0 for any free one")
        })?;
        Ok(Self { listener, port: address.port(), site: watch::start(load)? })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Gives each connection a thread, so that a slow one holds up no other.
    pub fn run(self) -> ! {
        let connections = Semaphore::new(limits::CONNECTIONS);
        loop {
            let Ok((stream, _)) = self.listener.accept() else {
                thread::sleep(PAUSE);
                continue;
            };
            let Some(permit) = connections.take() else {
                Reply::refusal(Status::Busy, "too many connections are open; try again").send(&stream);
                continue;
            };
            let site = self.site.clone();
            let serve = move || {
                let reply = Request::read(&stream)
                    .map(|request| route(&request, &stream, &site).without_body_if(request.is_head));
                reply.unwrap_or_else(|refusal| refusal).send(&stream);
                http::hang_up(&stream);
                drop(permit);
            };
            // Without a thread the connection closes, and the page asks again.
            thread::Builder::new().spawn(serve).ok();
        }
    }
}

fn download(sheet: Result<String>) -> Reply {
    sheet.map_or_else(|error| Reply::refusal(Status::BadRequest, &error.to_string()), Reply::sheet)
}

/// Every reply comes from memory: no path names a file.
fn route(request: &Request, client: &TcpStream, site: &Site) -> Reply {
    let (path, edition, what_if) = (request.path.as_str(), site.edition(), WhatIf::parse(&request.form));
    let sheet_file = |sheet: Sheet| sheet.file(what_if.rows_of(sheet).unwrap_or("[]"));
    let job = match (path, questions::at(path)) {
        ("/", _) => return Reply::page(site.page()),
        ("/state", _) => return Reply::json(Status::Fine, &site.state()),
        ("/what-if.csv", _) => return download(what_if.patch_file(&edition.subject)),
        ("/what-if-tactics.csv", _) => return download(sheet_file(Sheet::Tactics)),
        ("/what-if-route.csv", _) => return download(sheet_file(Sheet::Route)),
        (_, None) => return Reply::refusal(Status::NotFound, "there is no such page; open /"),
        ("/effects", _) if what_if.is_empty() => Some(edition.saved.clone()),
        (_, Some(ask)) => {
            let (key, own) = (format!("{path} {}", what_if.key()), edition.clone());
            edition.jobs.get(key, move |job| ask(&own.subject_with(&what_if)?, &what_if, job))
        }
    };
    let Some(job) = job else {
        return Reply::refusal(Status::Busy, "too many questions are being worked on; ask again in a moment");
    };
    let report = job.report();
    if http::has_left(client) {
        job.abandon();
    }
    Reply::json(Status::Fine, &report)
}
