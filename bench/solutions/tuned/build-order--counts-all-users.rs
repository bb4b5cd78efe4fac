//! Works down from the goal, but waits for users that the goal does not need.
//! Shown by `build_order` on: {"project": {"app": ["log"], "docs": ["log"]}, "goal": "app"}

use std::collections::HashMap;

use crate::Project;

pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut users: HashMap<&str, usize> = HashMap::new();
    for need in project.targets().flat_map(|target| project.needs(target)) {
        *users.entry(need).or_default() += 1;
    }
    let mut ready = vec![goal];
    let mut order = Vec::new();
    while let Some(target) = ready.pop() {
        order.push(target);
        for need in project.needs(target) {
            let left = users.entry(need).or_default();
            *left -= 1;
            if *left == 0 {
                ready.push(need);
            }
        }
    }
    order.reverse();
    order
}
