//! An HTTP server on loopback that can misbehave.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

pub enum Answer {
    /// A status and a body.
    Whole(u16, Vec<u8>),
    /// Promises the whole body, and hangs up after half.
    CutShort(Vec<u8>),
    /// A file from the byte that the request asks for, of which it sends at most so many bytes.
    Ranged(Vec<u8>, usize),
    /// Keeps the connection open, and says nothing.
    Silence,
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` gets each request's target, and how often that was asked for before.
    pub fn start(answer: impl Fn(&str, usize) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let log = requests.clone();
        thread::spawn(move || {
            let mut held = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else {
                    continue;
                };
                let earlier = log.lock().unwrap().iter().filter(|seen| *seen == target).count();
                log.lock().unwrap().push(target.to_owned());
                let mut range = String::new();
                let (status, sent, body) = match answer(target, earlier) {
                    Answer::Whole(status, body) => (status, body.len(), body),
                    Answer::CutShort(body) => (200, body.len() / 2, body),
                    Answer::Ranged(file, most) => {
                        let asked = head.iter().find_map(|line| line.strip_prefix("range: bytes="));
                        let start: usize = asked.unwrap().trim_end_matches('-').parse().unwrap();
                        let (total, rest) = (file.len(), file.get(start..).unwrap_or(&[]).to_vec());
                        range = format!("Content-Range: bytes {start}-{}/{total}\r\n", total - 1);
                        (if rest.is_empty() { 416 } else { 206 }, most.min(rest.len()), rest)
                    }
                    Answer::Silence => {
                        held.push(stream);
                        continue;
                    }
                };
                let length = body.len();
                let head = format!(
                    "HTTP/1.1 {status} \r\n{range}Content-Length: {length}\r\nConnection: close\r\n\r\n"
                );
                // The client may have given up.
                let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}
