//! Sorts by how many targets each one needs in all; ties fall in hash order.

use std::collections::HashSet;

use crate::Project;

pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order: Vec<&str> = closure(project, goal).into_iter().collect();
    order.sort_by_cached_key(|target| closure(project, target).len());
    order
}

fn closure<'a>(project: &'a Project, start: &'a str) -> HashSet<&'a str> {
    let mut seen = HashSet::from([start]);
    let mut stack = vec![start];
    while let Some(target) = stack.pop() {
        stack.extend(project.needs(target).filter(|need| seen.insert(*need)));
    }
    seen
}
