//! A scripted HTTP server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fieldwright::Json;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub const APIS: [&str; 2] = ["openai", "anthropic"];

#[derive(Clone)]
pub enum Step {
    /// A status, further header lines, and a body.
    Respond(u16, String, String),
    /// Reads the request and says nothing.
    Stall,
    /// Promises a long body and sends it a byte at a time.
    Drip,
    HangUp,
}

#[derive(Clone)]
pub struct Received {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Json,
}

impl Received {
    pub fn prompt(&self) -> &str {
        self.body.get("messages").unwrap().items()[0].get("content").unwrap().as_str().unwrap()
    }
}

pub struct Mock {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
    connections: Arc<AtomicUsize>,
}

pub fn ok(body: impl Into<String>) -> Step {
    Step::Respond(200, String::new(), body.into())
}

pub fn error(status: u16, headers: &str, message: &str) -> Step {
    Step::Respond(
        status,
        headers.into(),
        format!(r#"{{"error": {{"message": {}}}}}"#, Json::String(message.into())),
    )
}

/// A reply of 120 tokens in and 30 out, which ends for the reason that each API has its own word for.
pub fn ending(api: &str, text: &str, [openai, anthropic]: [&str; 2]) -> Step {
    let text = Json::String(text.into());
    ok(match api {
        "openai" => format!(
            r#"{{"choices": [{{"message": {{"content": {text}, "refusal": null}}, "finish_reason": "{openai}"}}],
                "usage": {{"prompt_tokens": 120, "completion_tokens": 30}}}}"#
        ),
        _ => format!(
            r#"{{"content": [{{"type": "thinking", "thinking": "{{}}"}}, {{"type": "text", "text": {text}}}], "stop_reason": "{anthropic}",
                "usage": {{"input_tokens": 100, "cache_read_input_tokens": 20, "output_tokens": 30}}}}"#
        ),
    })
}

pub fn answer(api: &str, text: &str) -> Step {
    ending(api, text, ["stop", "end_turn"])
}

impl Mock {
    /// The last step repeats. Asked to `CONNECT`, as a proxy is, it connects to nothing and answers itself.
    pub fn start(script: impl Into<Vec<Step>>) -> Self {
        Self::serve("http", script.into(), |stream| stream)
    }

    /// With the certificate in `fixtures/tls`.
    pub fn start_tls(script: impl Into<Vec<Step>>) -> Self {
        let certificate = CertificateDer::from_pem_slice(include_bytes!("../../fixtures/tls/server.pem"));
        let key = PrivateKeyDer::from_pem_slice(include_bytes!("../../fixtures/tls/server.key"));
        let config =
            ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![certificate.unwrap()], key.unwrap()).unwrap());
        Self::serve("https", script.into(), move |stream| {
            StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream)
        })
    }

    fn serve<S: Read + Write + Send + 'static>(
        scheme: &str,
        script: Vec<Step>,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{scheme}://{}", listener.local_addr().unwrap());
        let mock = Self { url, received: Arc::default(), connections: Arc::default() };
        let (received, connections) = (Arc::clone(&mock.received), Arc::clone(&mock.connections));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten().map(wrap) {
                let index = connections.fetch_add(1, Ordering::SeqCst);
                let Some(request) = read(&mut stream) else { continue };
                received.lock().unwrap().push(request);
                let step = script[index.min(script.len() - 1)].clone();
                // The client may leave before the end.
                std::thread::spawn(move || perform(step, stream).ok());
            }
        });
        mock
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::SeqCst)
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    /// A models file's line for this server, with `more` keys.
    pub fn entry(&self, name: &str, api: &str, more: &str) -> String {
        format!("- {{name: {name}, api: {api}, url: '{}', model: tiny, where: local, {more}}}\n", self.url)
    }
}

fn read(stream: &mut (impl Read + Write)) -> Option<Received> {
    let (mut reader, mut head) = (BufReader::new(&mut *stream), String::new());
    while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head).ok()? > 0 {}
    let head = head.to_lowercase();
    if head.starts_with("connect ") {
        stream.write_all(b"HTTP/1.1 200 Connected\r\n\r\n").ok()?;
        return read(stream).map(|inner| Received { head: head + &inner.head, ..inner });
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "))?;
    let mut body = String::new();
    reader.take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
    Some(Received { head, body: body.parse().unwrap() })
}

fn perform(step: Step, mut stream: impl Read + Write) -> std::io::Result<()> {
    match step {
        Step::Respond(status, headers, body) => {
            write!(
                stream,
                "HTTP/1.1 {status} Mock\r\ncontent-length: {}\r\nconnection: close\r\n{headers}\r\n{body}",
                body.len()
            )
        }
        Step::Stall => stream.read(&mut [0]).map(drop),
        Step::Drip => {
            stream.write_all(b"HTTP/1.1 200 Mock\r\ncontent-length: 100000\r\n\r\n")?;
            loop {
                stream.write_all(b" ")?;
                std::thread::sleep(Duration::from_millis(50));
            }
        }
        Step::HangUp => Ok(()),
    }
}
