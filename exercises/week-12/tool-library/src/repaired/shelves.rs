//! The copies that anyone may take.

use crate::{Refusal, Stock};

#[derive(Debug)]
pub struct Shelves {
    copies: Stock,
}

impl Shelves {
    pub fn new(copies: Stock) -> Self {
        Self { copies }
    }

    pub fn count(&self, tool: &str) -> Result<u32, Refusal> {
        self.copies.get(tool).copied().ok_or(Refusal::UnknownTool)
    }

    pub fn take(&mut self, tool: &str) -> Result<(), Refusal> {
        let left = self.count(tool)?.checked_sub(1).ok_or(Refusal::NoneFree)?;
        self.copies.insert(tool.to_owned(), left);
        Ok(())
    }

    pub fn put_back(&mut self, tool: &str) {
        *self.copies.entry(tool.to_owned()).or_default() += 1;
    }
}
