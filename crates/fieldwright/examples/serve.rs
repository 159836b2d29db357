//! A small HTTP service whose threads share one `Extractor`. It listens on loopback only.
//!
//! ```sh
//! cargo run --example serve -- invoice 8080
//! curl --data-binary @fixtures/invoice.txt 127.0.0.1:8080
//! ```
//!
//! The HTTP is by hand, to need no other crate. In an async framework, keep the extractor in an `Arc`
//! and call it from a blocking task.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use fieldwright::{Contract, Extractor, Status};

const THREADS: usize = 4;
const LARGEST_HEAD: u64 = 16_000;
const LARGEST_DOCUMENT: usize = 20_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let contract = Contract::builtin(arguments.next().as_deref().unwrap_or("invoice"))?;
    let port = arguments.next().map_or(Ok(8080), |port| port.parse())?;

    let extractor = Extractor::new(contract)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    println!("POST a document to http://{}", listener.local_addr()?);
    std::thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| {
                for stream in listener.incoming() {
                    if let Err(error) = stream.and_then(|stream| answer(&stream, &extractor)) {
                        eprintln!("a request failed: {error}");
                    }
                }
            });
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, extractor: &Extractor) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    let mut reader = BufReader::new(stream);
    let mut length = None;
    for line in reader.by_ref().take(LARGEST_HEAD).lines() {
        let line = line?.to_ascii_lowercase();
        match line.split_once(':') {
            Some(("content-length", count)) => length = count.trim().parse::<usize>().ok(),
            Some(("expect", _)) => stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?,
            None if line.is_empty() => break,
            _ => {}
        }
    }
    let (status, body) = match length {
        None => ("411 Length Required", r#"{"error":"POST a document"}"#.to_owned()),
        Some(length) if length > LARGEST_DOCUMENT => {
            ("413 Content Too Large", r#"{"error":"the document is too large"}"#.to_owned())
        }
        Some(length) => {
            let mut document = vec![0; length];
            reader.read_exact(&mut document)?;
            let artifact = extractor.extract(&document);
            let is_read = artifact.status != Status::Failed;
            (if is_read { "200 OK" } else { "422 Unprocessable Content" }, artifact.to_json())
        }
    };
    let head =
        format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes())
}

#[test]
fn a_posted_invoice_gives_its_artifact() -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let mut client = TcpStream::connect(listener.local_addr()?)?;
    client.write_all(b"POST / HTTP/1.1\r\nContent-Length: 19\r\n\r\nInvoice number: A-7")?;
    answer(&listener.accept()?.0, &Contract::builtin("invoice").and_then(Extractor::new).unwrap())?;
    let reply = io::read_to_string(client)?;
    assert!(reply.starts_with("HTTP/1.1 200") && reply.contains(r#""invoice_number":"A-7""#), "{reply}");
    Ok(())
}
