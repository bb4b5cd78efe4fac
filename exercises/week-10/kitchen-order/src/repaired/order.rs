//! From what is needed to whole packs.

use super::amount::Amount;
use super::kitchen::Kitchen;
use super::plan::Needs;

pub struct Line<'a> {
    pub name: &'a str,
    pub packs: u64,
    pub pack: Amount,
}

pub fn lines<'a>(kitchen: &Kitchen, needs: &'a Needs) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (name, needed) in needs {
        let in_stock = kitchen.pantry.by_name.get(name).map_or(0, |stock| stock.amount.size);
        let pack = kitchen.products.by_name[name].amount;
        let packs = needed.size.saturating_sub(in_stock).div_ceil(pack.size);
        if packs > 0 {
            lines.push(Line { name, packs, pack });
        }
    }
    lines
}
