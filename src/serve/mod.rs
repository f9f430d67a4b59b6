//! The report's page over the live engine, for this machine alone.

mod edition;
mod http;
mod jobs;
mod questions;
mod semaphore;
mod site;
mod watch;
mod what_if;
mod work;

pub use watch::Loaded;

use crate::error::{Result, error};
use crate::limits;
use http::{Reply, Request, Status};
use semaphore::Semaphore;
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
        let (connections, questions) =
            (Semaphore::new(limits::CONNECTIONS), Semaphore::new(limits::QUESTIONS));
        loop {
            let Ok((stream, _)) = self.listener.accept() else {
                thread::sleep(PAUSE);
                continue;
            };
            let Some(permit) = connections.take() else {
                Reply::refusal(Status::Busy, "too many connections are open; try again").send(&stream);
                continue;
            };
            let (site, questions) = (self.site.clone(), questions.clone());
            let serve = move || {
                let reply = Request::read(&stream).map(|request| {
                    route(&request, &stream, &site, &questions).without_body_if(request.is_head)
                });
                reply.unwrap_or_else(|refusal| refusal).send(&stream);
                http::hang_up(&stream);
                drop(permit);
            };
            // Without a thread the connection closes, and the page asks again.
            thread::Builder::new().spawn(serve).ok();
        }
    }
}

/// Every reply comes from memory: no path names a file.
fn route(request: &Request, client: &TcpStream, site: &Site, permits: &Semaphore) -> Reply {
    let (edition, what_if) = (site.edition(), WhatIf::parse(&request.query));
    let ask = match request.path.as_str() {
        "/" => return Reply::page(site.page()),
        "/state" => return Reply::json(Status::Fine, &site.state()),
        "/effects" => return questions::effects(&edition, what_if),
        "/tune" => return questions::tune(&edition, what_if),
        "/what-if.csv" => return what_if.patch_file().map_or_else(Into::into, Reply::sheet),
        "/answer" => questions::answer,
        "/curve" => questions::curve,
        "/why" => questions::why,
        "/likeliest" => questions::likeliest,
        _ => return Reply::refusal(Status::NotFound, "there is no such page; open /"),
    };
    work::reply(client, permits, move |progress| {
        ask(&edition, &what_if, progress).map_or_else(Into::into, |found| Reply::json(Status::Fine, &found))
    })
}
