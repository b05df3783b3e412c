//! Keeps each command's `--help` to the flags that apply to it.

use clap::{Arg, ArgGroup, Command};

/// The name of the group that carries a command's list from [`hidden_flags`] to [`hide_flags`].
const HIDDEN_FLAGS: &str = "hidden flags";

/// Leaves these flags out of one command's help. They are still accepted, since scripts may pass
/// them. It works for the command's own flags, for global ones, and for `--seed` and the like.
/// `--png` is hidden with `--svg`.
///
/// ```
/// use dice_core::term;
///
/// #[derive(clap::Subcommand)]
/// enum Command {
///     /// Describe the game
///     #[command(group = term::hidden_flags(&["--seed", "--faces"]))]
///     Rules,
/// }
/// ```
///
/// # Panics
///
/// [`run`](super::run) panics at once if the command has no such flag.
pub fn hidden_flags(flags: &[&'static str]) -> ArgGroup {
    ArgGroup::new(HIDDEN_FLAGS).args(flags)
}

/// Applies [`hidden_flags`] to a command and its subcommands.
pub(super) fn hide_flags(command: Command) -> Command {
    hide_flags_under(command, &[])
}

/// `inherited` holds the global flags of the commands above this one.
fn hide_flags_under(mut command: Command, inherited: &[Arg]) -> Command {
    // Subcommands come first, so that they do not inherit what is hidden here.
    let own_globals = command.get_arguments().filter(|arg| arg.is_global_set());
    let globals: Vec<Arg> = own_globals.chain(inherited).cloned().collect();
    command = command.mut_subcommands(|subcommand| hide_flags_under(subcommand, &globals));

    let Some(group) = command.get_groups().find(|group| group.get_id() == HIDDEN_FLAGS) else {
        return command;
    };
    let mut flags: Vec<String> = group.get_args().map(ToString::to_string).collect();
    if flags.iter().any(|flag| flag == "--svg") {
        flags.push("--png".into());
    }
    // The group was only a list of names. Emptied, it puts no constraint on the command line.
    command = command.mut_group(HIDDEN_FLAGS, |_| ArgGroup::new(HIDDEN_FLAGS));
    for flag in flags {
        command = hide_flag(command, &flag, inherited);
    }
    command
}

/// clap passes a global flag down only to the subcommands that lack it. So a command can be given
/// a copy of its own, hidden or not.
fn hide_flag(mut command: Command, flag: &str, inherited: &[Arg]) -> Command {
    let is_the_flag = |arg: &Arg| arg.get_long() == Some(flag.trim_start_matches('-'));
    let Some(arg) = command.get_arguments().chain(inherited).find(|arg| is_the_flag(arg)).cloned()
    else {
        panic!("the command {} has no flag {flag} to hide", command.get_name());
    };
    let with_own_copy = |command: Command| {
        let has_it = command.get_arguments().any(is_the_flag);
        if has_it { command } else { command.arg(&arg) }
    };
    if arg.is_global_set() {
        command = command.mut_subcommands(with_own_copy);
    }
    with_own_copy(command).mut_args(|arg| if is_the_flag(&arg) { arg.hide(true) } else { arg })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(hidden_at_top: &[&'static str], hidden_in_odds: &[&'static str]) -> Command {
        let global = |name: &'static str| Arg::new(name).long(name).global(true);
        let command = Command::new("pig")
            .args([global("hint"), global("games")])
            .group(hidden_flags(hidden_at_top))
            .subcommand(Command::new("odds").group(hidden_flags(hidden_in_odds)));
        hide_flags(command)
    }

    #[test]
    fn each_command_lists_only_its_own_flags() {
        let help = |args: &[&str]| {
            program(&["--games"], &["--hint"]).try_get_matches_from(args).unwrap_err().to_string()
        };
        let top = help(&["pig", "--help"]);
        assert!(top.contains("--hint") && !top.contains("--games"), "{top}");
        let odds = help(&["pig", "odds", "--help"]);
        assert!(odds.contains("--games") && !odds.contains("--hint"), "{odds}");
    }

    #[test]
    fn a_hidden_flag_is_accepted_before_or_after_the_subcommand() {
        for args in [["pig", "odds", "--hint", "x"], ["pig", "--hint", "x", "odds"]] {
            let matches = program(&[], &["--hint"]).try_get_matches_from(args).unwrap();
            assert_eq!(matches.get_one::<String>("hint").unwrap(), "x");
        }
    }

    #[test]
    #[should_panic(expected = "no flag --hnit")]
    fn a_misspelled_flag_is_reported() {
        program(&[], &["--hnit"]);
    }
}
