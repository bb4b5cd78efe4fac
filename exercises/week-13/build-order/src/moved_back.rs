use crate::Project;

/// The targets to build for `goal`, in an order that works.
pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order = vec![goal];
    let mut visits = vec![goal];
    let mut next = 0;
    while let Some(&target) = visits.get(next) {
        for need in project.needs(target) {
            order.retain(|&placed| placed != need);
            order.push(need);
            if !visits.contains(&need) {
                visits.push(need);
            }
        }
        next += 1;
    }
    order.reverse();
    order
}
