pub fn reference() -> std::collections::BTreeMap<&'static str, &'static str> {
    [("$file", "data")].into()
}
