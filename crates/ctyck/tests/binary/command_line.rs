//! Flags, inputs and exit statuses.

use crate::sandbox::Sandbox;

#[test]
fn a_missing_file_is_one_clear_message() {
    let run = Sandbox::with(&[]).ctyck("gone.c");
    assert_eq!((run.status, &*run.stderr), (2, "ctyck: error: cannot open 'gone.c': No such file or directory\n"));
}

#[test]
fn a_response_file_gives_arguments() {
    let sandbox = Sandbox::with(&[("flags", "'--target=aarch64-linux-gnu'\r\n-dumpmachine\r\n")]);
    assert_eq!(sandbox.ctyck("@flags").success(), "aarch64-linux-gnu\n");
    sandbox.write("flags", "-Wall @flags");
    assert!(sandbox.run(crate::sandbox::CTYCK, &["@flags"]).stderr.contains("does 'flags' name itself?"));
}
