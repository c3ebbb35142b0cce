// Goes at the start of each marked function, on one line. It reports the first call in each thread.
#[allow(warnings, unused, unused_qualifications, unused_results, rust_2018_idioms)]
{
    // The crate may be `no_std`.
    extern crate std as hl;
    hl::thread_local!(static HL_SEEN: hl::cell::Cell<bool> = hl::cell::Cell::new(false));
    #[cold]
    fn hl_report() -> hl::io::Result<()> {
        // A test program is named `crate-hash`. What a test starts is not, and only nextest tells it of the test.
        let program = hl::env::current_exe()?;
        let program = program.file_name().unwrap_or_default().to_string_lossy();
        let thread = hl::thread::current();
        let title = match (hl::env::var("NEXTEST_TEST_NAME"), program.rsplit_once('-'), thread.name()) {
            (_, Some((target, _)), Some(name)) if name != "main" => hl::format!("{} {}", target, name),
            (name, _, _) => name.unwrap_or_default(),
        };
        let group = if program == "rust_out" { "doctests" } else { "" };
        let line = hl::format!("{{\"ran\":NUMBER,\"test\":{:?},\"group\":{:?}}}\n", title.replace("::", " "), group);
        hl::io::Write::write_all(&mut hl::fs::OpenOptions::new().append(true).open(LOG)?, line.as_bytes())
    }
    if !HL_SEEN.try_with(|seen| seen.replace(true)).unwrap_or(true) {
        hl_report();
    }
};
