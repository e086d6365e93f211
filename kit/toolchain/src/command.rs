//! Runs other programs, in the project that the command was given in.

use anyhow::{Context, Result, ensure};
use std::{
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    sync::LazyLock,
};

/// The top of the Cargo workspace that holds the current folder, or else that folder itself.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let locate = ["locate-project", "--workspace", "--message-format", "plain"];
        let manifest = output(Command::new("cargo").args(locate)).map(PathBuf::from);
        manifest.ok().and_then(|path| Some(path.parent()?.into())).unwrap_or_else(|| ".".into())
    });
    &ROOT
}

/// Cargo at the top of the project, building into its `target/` whatever the user has set.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).env("CARGO_TARGET_DIR", root().join("target")).arg(subcommand);
    // The Cargo that runs us sets these, and build scripts that watch them would run again.
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    for name in
        names.filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        command.env_remove(name);
    }
    command
}

/// Runs a command on the user's terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(3));
    let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    ensure!(
        command.status().with_context(|| format!("cannot run `{name}`"))?.success(),
        "`{name}` failed"
    );
    Ok(())
}

/// Runs a command and returns what it printed; if it fails, the error is what it complained of.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed:\n{}", complaint.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Ends a command: an error is one message, with its causes and no backtrace.
pub fn exit_code(result: Result<()>) -> ExitCode {
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
