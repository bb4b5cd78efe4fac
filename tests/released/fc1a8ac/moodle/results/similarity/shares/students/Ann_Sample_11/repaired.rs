pub fn split(total: u32, people: u32) -> Result<Vec<u32>, String> {
    assert!(people <= crate::MOST_PEOPLE, "too many people");
    let each = total.checked_div(people).ok_or("nobody pays")?;
    Ok((0..people).map(|person| each + u32::from(person < total % people)).collect())
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn shout(text: &mut String) {
    text.push('!');
}
