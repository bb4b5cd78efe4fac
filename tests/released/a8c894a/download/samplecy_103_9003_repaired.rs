pub fn split(
