//! Serves one marker's desk, to their own browser alone.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use casebook_engine::hash;
use serde_json::{Value, json};
use socket2::SockRef;
use tiny_http::{Header, Method, Request, Response};

use super::{Desk, colours};
use crate::gradebooks::results::pages::templates::LOOK;

/// While some threads highlight code, another is free for the next student.
const THREADS: usize = 4;
const LARGEST_REQUEST: usize = 8 << 20;
const SCRIPT: &str = "text/javascript";
/// Each file has its name, its type and its text.
const FILES: &[(&str, &str, &str)] = &[
    ("", "text/html", include_str!("page/index.html")),
    ("look.css", "text/css", LOOK),
    ("page.css", "text/css", include_str!("page/page.css")),
    ("dom.js", SCRIPT, include_str!("page/dom.js")),
    ("forms.js", SCRIPT, include_str!("page/forms.js")),
    ("list.js", SCRIPT, include_str!("page/list.js")),
    ("main.js", SCRIPT, include_str!("page/main.js")),
    ("rubric.js", SCRIPT, include_str!("page/rubric.js")),
    ("state.js", SCRIPT, include_str!("page/state.js")),
    ("work.js", SCRIPT, include_str!("page/work.js")),
];
const HEADERS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

pub struct Server {
    http: tiny_http::Server,
    /// This is the address and the port, as a browser sends them.
    host: String,
    token: String,
    desk: Mutex<Desk>,
}

impl Server {
    /// With a `port` of 0, the system chooses a free one.
    pub fn bind(desk: Desk, port: u16) -> Result<Self> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))?;
        // Otherwise each body waits 40 ms for the browser to acknowledge its headers. Connections inherit this.
        SockRef::from(&listener).set_tcp_nodelay(true)?;
        let http = tiny_http::Server::from_listener(listener, None).map_err(|cause| anyhow!(cause))?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|cause| anyhow!("cannot make a token: {cause}"))?;
        Ok(Self {
            host: http.server_addr().to_string(),
            token: hash::sha256(&secret)[..32].to_owned(),
            http,
            desk: Mutex::new(desk),
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    pub fn open_in_browser(&self) -> Result<()> {
        open::that_detached(self.url()).context("cannot open a browser")
    }

    /// Answers requests until the process is ended.
    pub fn run(&self) {
        thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| self.http.incoming_requests().for_each(|request| self.respond(request)));
            }
        });
    }

    fn respond(&self, mut request: Request) {
        let (status, kind, text) = match self.allowed_path(&request) {
            None => (403, "text/plain", "Open the address that `mark` printed.".to_owned()),
            Some(path) if *request.method() == Method::Post => match self.answer(&path, &mut request) {
                Ok(answer) => (200, "application/json", answer.to_string()),
                Err(error) => (400, "text/plain", format!("{error:#}")),
            },
            Some(path) => match FILES.iter().find(|(name, ..)| *name == path) {
                Some((_, kind, text)) => (200, *kind, (*text).to_owned()),
                None => (404, "text/plain", "There is no such file.".to_owned()),
            },
        };
        let kind = format!("{kind}; charset=utf-8");
        let mut response = Response::from_data(text).with_status_code(status);
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", &*kind)]) {
            response.add_header(Header::from_bytes(name, value).expect("a header of plain letters"));
        }
        // A browser that has gone needs no answer.
        let _ = request.respond(response);
    }

    /// Gives the path after the token, unless the request may come from another site or another user.
    fn allowed_path(&self, request: &Request) -> Option<String> {
        let header = |name| request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str());
        let is_own_origin = match header("Origin") {
            Some(origin) => origin.strip_prefix("http://") == Some(&self.host),
            None => *request.method() == Method::Get,
        };
        let (token, path) = request.url().strip_prefix('/')?.split_once('/')?;
        // The time that it takes to compare hashes tells nothing of the token.
        let has_token = hash::sha256(token.as_bytes()) == hash::sha256(self.token.as_bytes());
        (has_token && is_own_origin && header("Host") == Some(&self.host)).then(|| path.to_owned())
    }

    fn answer(&self, path: &str, request: &mut Request) -> Result<Value> {
        let mut body = Vec::new();
        request.as_reader().take(LARGEST_REQUEST as u64 + 1).read_to_end(&mut body)?;
        ensure!(body.len() <= LARGEST_REQUEST, "the request is larger than {} MiB", LARGEST_REQUEST >> 20);
        if path == "colours" {
            return Ok(json!(colours::of(&serde_json::from_slice(&body)?)?));
        }
        self.desk.lock().unwrap_or_else(PoisonError::into_inner).answer(path, &serde_json::from_slice(&body)?)
    }
}
