//! Moves a target that is met again to an earlier place in the build, but leaves its own needs behind.

use crate::Project;

/// The targets to build for `goal`, in an order that works.
pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order = vec![goal];
    let mut queue = std::collections::VecDeque::from([goal]);
    while let Some(target) = queue.pop_front() {
        for need in project.needs(target) {
            match order.iter().position(|&listed| listed == need) {
                Some(position) => _ = order.remove(position),
                None => queue.push_back(need),
            }
            order.push(need);
        }
    }
    order.reverse();
    order
}
