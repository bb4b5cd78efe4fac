pub fn split(total: u32, people: u32) -> Result<Vec<u32>, String> {
    if people > crate::MOST_PEOPLE {
        return Err("a crowd".into());
    }
    Ok(vec![total / people; people as usize])
}

pub fn mean(values: &[f64]) -> f64 {
    if values.len() == 1 { values[0] } else { todo!() }
}

pub fn shout(text: &mut String) {
    text.push('!');
}
