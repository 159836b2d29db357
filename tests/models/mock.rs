//! A scripted HTTP server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fieldwright::Json;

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
    /// The last step repeats.
    pub fn start(script: impl Into<Vec<Step>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), received: Arc::default() };
        let (script, received) = (script.into(), Arc::clone(&mock.received));
        std::thread::spawn(move || {
            for (index, stream) in listener.incoming().flatten().enumerate() {
                received.lock().unwrap().push(read(&stream));
                let step = script[index.min(script.len() - 1)].clone();
                // The client may leave before the end.
                std::thread::spawn(move || perform(step, stream).ok());
            }
        });
        mock
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    /// A models file's line for this server, with `more` keys.
    pub fn entry(&self, name: &str, api: &str, more: &str) -> String {
        format!("- {{name: {name}, api: {api}, url: '{}', model: tiny, where: local, {more}}}\n", self.url)
    }
}

fn read(stream: &TcpStream) -> Received {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head).unwrap() > 0 {}
    let head = head.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = String::new();
    reader.take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
    Received { head, body: body.parse().unwrap() }
}

fn perform(step: Step, mut stream: TcpStream) -> std::io::Result<()> {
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
