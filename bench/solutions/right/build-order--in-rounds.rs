//! Builds in rounds, each in reverse name order, and panics on a cycle.

use std::collections::BTreeSet;

use crate::Project;

pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut waiting = BTreeSet::new();
    let mut stack = vec![goal];
    while let Some(target) = stack.pop() {
        if waiting.insert(target) {
            stack.extend(project.needs(target));
        }
    }
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let ready: Vec<&str> = waiting
            .iter()
            .rev()
            .copied()
            .filter(|target| project.needs(target).all(|need| !waiting.contains(need)))
            .collect();
        assert!(!ready.is_empty(), "the project has a cycle");
        for target in ready {
            waiting.remove(target);
            order.push(target);
        }
    }
    order
}
