//! Keeps a bounded part of what a call prints.

/// How much is kept from each end of what one call prints.
const KEPT_BYTES: usize = 4096;

/// The start and the end of a stream that may never stop.
#[derive(Default)]
pub(super) struct Prints {
    head: Vec<u8>,
    tail: Vec<u8>,
    dropped: usize,
}

impl Prints {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(rest);
        let excess = self.tail.len().saturating_sub(KEPT_BYTES);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    pub(crate) fn into_text(mut self) -> String {
        if self.dropped > 0 {
            self.head.extend_from_slice(format!("\n[{} bytes left out]\n", self.dropped).as_bytes());
        }
        self.head.append(&mut self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}
