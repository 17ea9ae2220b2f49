//! `stress` with the references and generators that people bring, against a shell loop of the same.

use crate::rig::Target::AtLeast;
use crate::rig::{Part, Rig, report};

pub const PARTS: &[Part] = &[("warm", warm)];

pub fn warm(rig: &Rig) {
    rig.run("g++ -O2 largest.cpp -o largest && g++ -O2 array.cpp -o array && javac Largest.java");
    // A version manager's shim would flatter the judge, which looks past it.
    let python = rig.run("python3 -c 'import sys; print(sys.executable, end=\"\")'");
    let command = |file: &str| match file.split_once('.').unwrap() {
        (_, "py") => format!("{python} {file}"),
        (class, "java") => format!("java {class}"),
        (name, _) => format!("./{name}"),
    };
    // Where the judge has a spec, the shell loop gets the quicker generator.
    for (solution, reference, generator, target, loops) in [
        ("largest.cpp", "largest.py", Some("make_array.py"), 10.0, 40),
        ("largest.py", "largest.py", None, 15.0, 40),
        ("Largest.java", "largest.cpp", None, 50.0, 15),
        ("largest.cpp", "largest.cpp", Some("array.cpp"), 20.0, 200),
    ] {
        let [solve, answer, draw] =
            [solution, reference, generator.unwrap_or("array.cpp")].map(command);
        let shell_loop = format!(
            "for seed in $(seq {loops}); do {draw} $seed > in; {solve} < in > out; {answer} < in > answer; diff out answer || exit 1; done"
        );
        let inputs = generator.map_or("--spec 'n in 1..8; a[n] in -10..10'".to_owned(), |it| {
            format!("--generator {it}")
        });
        let stress = format!(
            "minijudge stress {solution} --reference {reference} {inputs} --sandbox require"
        );
        rig.run(&format!("{stress} --rounds 1"));
        let [shell, ours] = rig.race(3, [&shell_loop, &format!("{stress} --rounds 5000")]);
        let (shell, ours) = (f64::from(loops) / shell, 5000.0 / ours);
        report(
            &format!("{solution}, {reference}, {}", generator.unwrap_or("a spec")),
            ours / shell,
            "times",
            AtLeast(target),
            &format!("{ours:.0}/s, {shell:.0}/s"),
        );
    }
}
