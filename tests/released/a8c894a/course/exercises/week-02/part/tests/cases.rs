casebook::harness! {
    use part::numbers as subject;

    fn parse(text: String) { subject::parse(&text) }
}
