//! The text that is printed.

use super::error::Error;
use super::kitchen::Kitchen;
use super::order::{self, Line};
use super::plan;

#[derive(Clone, Copy)]
pub enum View {
    Order,
    Needs,
}

pub fn text(kitchen: &Kitchen, view: View) -> Result<String, Error> {
    let needs = plan::needs(kitchen)?;
    let text: String = match view {
        View::Needs => needs.iter().map(|(name, amount)| format!("{name}: {amount}\n")).collect(),
        View::Order => order::lines(kitchen, &needs).iter().map(order_line).collect(),
    };
    Ok(if text.is_empty() { "nothing\n".to_owned() } else { text })
}

fn order_line(Line { name, packs, pack }: &Line) -> String {
    format!("{name}: {packs} x {pack}\n")
}
