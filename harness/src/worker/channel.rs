//! Carries requests, replies and prints between a worker and its runner.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};

use casebook_engine::platform;
use casebook_engine::protocol::{self, MAX_REPLY_BYTES, Reply, Request, Trace};
use casebook_engine::value::MAX_VALUE_BYTES;

/// A worker's side of the talk with its runner.
pub(super) struct Channel {
    requests: BufReader<File>,
    replies: File,
    allowance: Option<u64>,
}

impl Channel {
    pub fn open() -> io::Result<Self> {
        let (requests, mut replies) = platform::take_channel()?;
        replies.write_all(&Reply::Hello { version: protocol::VERSION.to_string() }.encode())?;
        Ok(Self { requests: BufReader::new(requests), replies, allowance: None })
    }

    /// Reads the next request, and sets its limit on memory.
    pub fn receive(&mut self) -> io::Result<Request> {
        let mut message = vec![0; 4];
        self.requests.read_exact(&mut message)?;
        let length = protocol::announced_length(&message).unwrap_or_default();
        message.resize(length, 0);
        self.requests.read_exact(&mut message[4..])?;
        let request =
            Request::decode(&message).ok_or_else(|| io::Error::other("it sent something that is no request"))?;
        drop(message);
        if request.memory_allowance() != self.allowance {
            self.allowance = request.memory_allowance();
            platform::limit_own_memory(self.allowance)?;
        }
        Ok(request)
    }

    pub fn send(&mut self, reply: &Reply, trace: Trace) -> io::Result<()> {
        let mut reply = reply.encode();
        if reply.len() > MAX_REPLY_BYTES {
            reply = Reply::Refused(format!("its message is longer than the limit of {} MiB", MAX_VALUE_BYTES >> 20))
                .encode();
        }
        reply.push(trace.encode());
        self.replies.write_all(&reply)
    }
}

/// A last line without a line end is still in the buffer, and belongs to the call that printed it.
pub(super) fn flush_prints() {
    let _ = io::stdout().flush();
    let _ = io::stderr().flush();
}
