//! Defines `harness!`, and the macro that does its work.

/// Declares an exercise's implementations, functions and checks, and writes the test binary's `main`.
///
/// ```
/// # mod banner {
/// #     pub mod candidate { pub fn framed(text: &str, edge: char) -> String { format!("{edge}{text}") } }
/// #     pub mod repaired { pub fn framed(text: &str, edge: char) -> String { format!("{edge}{text}{edge}") } }
/// # }
/// # mod cases { use super::banner;
/// casebook::harness! {
///     use banner::{candidate, repaired} as subject;
///
///     fn framed(text: String, edge: char) { subject::framed(&text, edge) }
///
///     check keeps_text = keeps_text;
///     assume framed = |input: Input| !input.text.is_empty();
/// }
///
/// #[derive(serde::Deserialize)]
/// struct Input {
///     text: String,
/// }
///
/// fn keeps_text(input: Input, output: String) -> Vec<String> {
///     if output.contains(&input.text) { Vec::new() } else { vec![format!("{:?} is lost", input.text)] }
/// }
/// # }
/// # fn main() {}
/// ```
///
/// - The `use` line lists the implementations. `use my_crate as subject;` makes the whole crate the one
///   implementation, `repaired`.
/// - Each `fn` serves every implementation. With one parameter, a case's `input` is that value; with none or
///   several, an object keyed by their names. Parameters are `Deserialize`.
/// - The body gives anything `Serialize`, and may borrow from its parameters. With `-> Type` it may use `?`.
///   `Ok` returns; `Err` is an error, worded by `Display`, or else `Debug`.
/// - A check takes the input and the returned value, and lists the problems that it finds.
/// - `assume FUNCTION` takes the input as a check does, and says whether the contract covers it.
/// - `proposals A, B;` names the implementations that students get to review.
/// - `program NAME;` runs each implementation's `main` as a whole program. See [`program`](crate::program).
/// - `binary NAME;` does the same for one of an adopted crate's programs. Such a crate needs no `use` line, and may
///   start with `apart`.
/// - `apart A, B;` names implementations that are not in the library, such as a starter that does not compile. Each is
///   built in `repaired`'s place.
/// - `generation = "LABEL";` sets the transcript's first line.
#[macro_export]
macro_rules! harness {
    (use $library:ident $(:: $module:ident)* as $subject:ident; $($rest:tt)*) => {
        $crate::__harness! { @sort [$library $subject [repaired [$library $(:: $module)*]]] [] [] [] $($rest)* }
    };
    (use $library:ident :: $($rest:tt)*) => {
        $crate::__harness! { @path $library [$library] $($rest)* }
    };
    (apart $($rest:tt)*) => {
        $crate::harness! { use std as subject; apart $($rest)* }
    };
    ($($other:tt)*) => {
        ::core::compile_error!("harness! starts with `use CRATE::{candidate, repaired} as subject;`");
        fn main() {}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __harness {
    (@path $library:ident [$($path:tt)*] $module:ident :: $($rest:tt)*) => {
        $crate::__harness! { @path $library [$($path)* :: $module] $($rest)* }
    };
    (@path $library:ident $path:tt { $($name:ident),+ $(,)? } as $subject:ident; $($rest:tt)*) => {
        $crate::__harness! { @sort [$library $subject $([$name $path $name])+] [] [] [] $($rest)* }
    };

    (@sort $head:tt [$($labels:tt)*] $functions:tt $checks:tt generation = $label:literal; $($rest:tt)*) => {
        $crate::__harness! { @sort $head [$($labels)* (Generation $label)] $functions $checks $($rest)* }
    };
    (@sort $head:tt [$($labels:tt)*] $functions:tt $checks:tt proposals $($name:ident),+ $(,)?; $($rest:tt)*) => {
        $crate::__harness! {
            @sort $head [$($labels)* $((Proposal ::core::stringify!($name)))+] $functions $checks $($rest)*
        }
    };
    (@sort $head:tt [$($labels:tt)*] $functions:tt $checks:tt apart $($name:ident),+ $(,)?; $($rest:tt)*) => {
        $crate::__harness! {
            @sort $head [$($labels)* $((Apart ::core::stringify!($name)))+] $functions $checks $($rest)*
        }
    };
    (@sort [$library:ident $subject:ident $($implementation:tt)+] [$($labels:tt)*] $functions:tt $checks:tt
        $(#[doc = $doc:literal])* program $name:ident; $($rest:tt)*
    ) => {
        $crate::__harness! {
            @sort [$library $subject $($implementation)+] [$($labels)* (Program ::core::stringify!($name))]
            $functions $checks
            fn $name(_input: $crate::program::Input) { $crate::worker::exit_code($subject::main()) }
            $($rest)*
        }
    };
    (@sort $head:tt [$($labels:tt)*] $functions:tt $checks:tt
        $(#[doc = $doc:literal])* binary $name:ident; $($rest:tt)*
    ) => {
        $crate::__harness! {
            @sort $head [$($labels)* (Program ::core::stringify!($name))] $functions $checks
            fn $name(_input: $crate::program::Input) { Err::<u8, _>("only an adopted exercise has a `binary`") }
            $($rest)*
        }
    };
    (@sort $head:tt $labels:tt [$($functions:tt)*] $checks:tt
        $(#[doc = $doc:literal])* fn $name:ident $parameters:tt $(-> $returned:ty)? { $($body:tt)* } $($rest:tt)*
    ) => {
        $crate::__harness! {
            @sort $head $labels [$($functions)* [$name $parameters [$($returned)?] { $($body)* }]] $checks $($rest)*
        }
    };
    (@sort $head:tt $labels:tt $functions:tt [$($checks:tt)*]
        $(#[doc = $doc:literal])* check $name:ident = $check:expr; $($rest:tt)*
    ) => {
        $crate::__harness! { @sort $head $labels $functions [$($checks)* [check $name => $check]] $($rest)* }
    };
    (@sort $head:tt $labels:tt $functions:tt [$($checks:tt)*]
        $(#[doc = $doc:literal])* assume $name:ident = $covers:expr; $($rest:tt)*
    ) => {
        $crate::__harness! { @sort $head $labels $functions [$($checks)* [assume $name => $covers]] $($rest)* }
    };
    (@sort [$library:ident $subject:ident $($implementation:tt)+] [$(($kind:ident $label:expr))*] $functions:tt
        [$($check:tt)*]
    ) => {
        fn main() -> ::std::process::ExitCode {
            static SUITE: $crate::worker::Suite = $crate::worker::Suite {
                package: ::core::env!("CARGO_PKG_NAME"),
                manifest_dir: ::core::env!("CARGO_MANIFEST_DIR"),
                library: ::core::stringify!($library),
                binary: ::core::option_env!(::core::concat!("CARGO_BIN_EXE_", ::core::env!("CARGO_PKG_NAME"))),
                labels: &[$(($crate::worker::Label::$kind, $label)),*],
                implementations: &[$($crate::__harness!(@implementation $subject $implementation $functions)),+],
                checks: &[$($crate::__harness!(@check $check)),*],
            };
            // A build that will only ever be a worker links much faster without the rest.
            if const { ::core::option_env!("CASEBOOK_WORKER_ONLY").is_some() } {
                $crate::worker::serve(&SUITE)
            } else {
                $crate::run_tests(&SUITE)
            }
        }

        // Only libtest's own harness builds this. It ignores `main`, and would pass with no case run.
        #[test]
        fn casebook_runs_the_cases() {
            ::core::panic!(
                "no case was run: add this to Cargo.toml\n\n[[test]]\nname = \"{}\"\nharness = false\n",
                ::core::env!("CARGO_CRATE_NAME")
            );
        }
    };

    (@check [check $name:ident => $check:expr]) => {
        (::core::stringify!($name), $crate::worker::Role::Check, |input, output| {
            $crate::worker::run_check($check, input, output)
        })
    };
    (@check [assume $name:ident => $covers:expr]) => {
        (::core::stringify!($name), $crate::worker::Role::Assume, |input, _| $crate::worker::run_assume($covers, input))
    };

    (@implementation $subject:ident [$name:ident [$($path:tt)*] $($module:ident)?] [$($function:tt)*]) => {{
        #[allow(unused_imports)]
        // With `self`, a macro of the same name, such as the standard `deref!`, is not imported too.
        use $($path)* $(:: $module)? :: {self as $subject};
        (::core::stringify!($name), &[$($crate::__harness!(@function $function)),*])
    }};
    (@function [$name:ident ($($($word:ident)+ : $type:ty),* $(,)?) [$($returned:ty)?] { $($body:tt)* }]) => {
        (::core::stringify!($name), |arguments| {
            #[allow(unused_imports)]
            use $crate::worker::{DebuggedError as _, DisplayedError as _, PlainReturn as _, SerializedError as _};
            arguments.declare(&[$(::core::stringify!($($word)+)),*])?;
            $(let $($word)+: $type = arguments.take(::core::stringify!($($word)+))?;)*
            if let ::core::option::Option::Some(reply) = arguments.finish() {
                return ::core::result::Result::Ok(reply);
            }
            let result = $crate::worker::once(|| $(-> $returned)? { $($body)* });
            ::core::result::Result::Ok((&&&&$crate::worker::Finished(&result)).casebook_reply())
        })
    };

    (@function $($other:tt)*) => {
        ::core::compile_error!("in harness!, a parameter is `name: Type` or `mut name: Type`")
    };
    (@path $($other:tt)*) => {
        $crate::harness! {}
    };
    (@sort $head:tt $labels:tt $functions:tt $checks:tt $first:tt $($rest:tt)*) => {
        ::core::compile_error!(::core::concat!(
            "harness! cannot read the item that starts with `", ::core::stringify!($first),
            "`; it takes `fn NAME(PARAMETERS) { BODY }`, `program NAME;`, `check NAME = FUNCTION;`, ",
            "`assume NAME = FUNCTION;`, `proposals A, B;`, `apart A, B;` and `generation = \"LABEL\";`"
        ));
        fn main() {}
    };
}
