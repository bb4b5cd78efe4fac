fn main() -> std::process::ExitCode {
    cargo_casebook::main_as("casebook")
}
