//! The small programs that the toolkit's tests run.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use dice_core::Trials;
use dice_core::term::{self, Console, Failure, PictureFlags, Plot, Unit};

#[derive(clap::Parser)]
#[command(version)]
struct Flags {
    program: String,
    #[arg(long)]
    save: Option<PathBuf>,
    #[arg(long, value_parser = term::parsed::<Trials>())]
    rolls: Option<Trials>,
    #[command(flatten)]
    picture: PictureFlags,
}

#[test]
#[ignore = "not a test: the other tests run it in a process of its own"]
fn main() {
    let Ok(program) = std::env::var(super::PROGRAM_VARIABLE) else { return };
    let exit_code = term::run_with_args(format!("test {program}").split(' '), run);
    let number = (0..=u8::MAX).find(|&number| ExitCode::from(number) == exit_code).unwrap();
    std::process::exit(number.into());
}

fn run(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    match flags.program.as_str() {
        "text" => console.say("no graph"),
        "graph" => graph(console),
        #[cfg(unix)]
        "interrupted-save" => console.save(&flags.save.unwrap(), SendsCtrlC),
        #[cfg(unix)]
        "key-and-interrupted-save" => {
            console.wait_for_any_key(&mut |page| page.say("Press a key"))?;
            console.save(&flags.save.unwrap(), SendsCtrlC)
        }
        "long-menu" => {
            let label = |number| format!("{number} {}", "столбец ".repeat(9));
            let labels: Vec<String> = (1..=flags.rolls.unwrap().get()).map(label).collect();
            let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
            let choice = console.choose("Which column?\nTake your time.", &labels, 0)?;
            console.say(format!("chose {choice:?}"))
        }
        "ask-and-save" => {
            let path = flags.save.unwrap();
            if console.may_write(&path)? { console.save(&path, "new") } else { Ok(()) }
        }
        "menu" => {
            let choice = console.menu(&[("Apples", 'a'), ("Berries", 'b')])?;
            console.say(format!("chose {choice:?}"))?;
            let name: String = console.ask("Name?", "nobody", str::parse)?;
            console.say(format!("hello {name}"))
        }
        "offer" => {
            let answer = console.offer("Again?")?;
            console.say(format!("answered {answer}"))
        }
        "any-key" => {
            let key = console.wait_for_any_key(&mut |page| page.say("Press a key"))?;
            console.say(format!("pressed {key:?}"))
        }
        "work" => work_until_told(console),
        other => panic!("there is no program {other}"),
    }
}

/// Contents that send Ctrl-C's signal at the moment when they are written.
#[cfg(unix)]
struct SendsCtrlC;

#[cfg(unix)]
impl AsRef<[u8]> for SendsCtrlC {
    fn as_ref(&self) -> &[u8] {
        rustix::process::kill_process(rustix::process::getpid(), super::terminal::Signal::INT)
            .unwrap();
        b"new"
    }
}

fn graph(console: &mut Console) -> Result<(), Failure> {
    let plot =
        || Plot::new("Usual title", "sum", Unit::Share).line("share", [(1, 0.25), (2, 0.75)]);
    console.save_graphs(|| vec![plot()], "caption")?;
    console.show(|page| page.plot(&plot()))
}

/// Stands for a long simulation. It ends when the test creates a file.
fn work_until_told(console: &mut Console) -> Result<(), Failure> {
    console.say("working")?;
    console.with_progress(1, |_progress| {
        while !std::fs::exists("finish").unwrap() {
            std::thread::sleep(Duration::from_millis(2));
        }
    });
    console.say("finished")
}
