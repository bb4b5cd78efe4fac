pub mod numbers {
    pub fn parse(text: &str) -> Result<u128, std::num::ParseIntError> {
        text.parse()
    }
}
