casebook::harness! {
    use whole as subject;

    fn reference() { subject::reference() }
}
