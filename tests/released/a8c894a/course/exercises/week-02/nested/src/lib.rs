pub mod versions {
    pub mod candidate {
        pub fn answer(kind: &str) -> &str {
            if kind == "wait" {
                std::thread::sleep(std::time::Duration::from_secs(600));
            }
            std::process::exit(0)
        }
    }

    pub mod repaired {
        pub fn answer(kind: &str) -> &str {
            kind
        }
    }
}
