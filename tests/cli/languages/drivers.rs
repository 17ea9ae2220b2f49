//! A teacher's `main` calls a solution that is only functions.

use crate::own_problems::programs::words;
use crate::support::{Desk, has};
use crate::verdicts::table::{assert_mentions, doubling_desk, expect};

const C_DRIVER: &str = "#include <stdio.h>\n#include \"twice.h\"\n\
    int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
const RIGHT: &str = "int twice(int n) { return 2 * n; }";
const WRONG: &str = "int twice(int n) { return n == 3 ? 0 : 2 * n; }";

/// The teacher's own solution lies beside the driver, and must never be used.
fn desk_with_c_driver() -> Desk {
    let desk = doubling_desk();
    desk.write("main.c", C_DRIVER)
        .write("twice.h", "int twice(int n);")
        .write("twice.c", RIGHT);
    desk
}

#[test]
fn a_c_solutions_own_main_is_set_aside_and_a_missing_function_is_named() {
    let own_main = format!("{RIGHT}\nint\nmain() {{ if (1) {{ undeclared++; }} }}");
    #[rustfmt::skip]
    let judged = expect(&desk_with_c_driver(), &["--driver", "main.c"], &[
        ("own-main.c", own_main, "AC"),
        ("misnamed.c", RIGHT.replace("twice", "Twice"), "CE"),
        ("typo.c", RIGHT.replace(';', ""), "CE"),
    ]);
    assert_mentions(
        &judged[1]["notes"],
        "the tests use `twice`, which your program does not define",
    );
    assert_mentions(&judged[1]["notes"], "`Twice`");
    assert_eq!(judged[2]["notes"], serde_json::json!([]));
}

#[test]
fn a_cpp_driver_may_use_a_class_with_or_without_including_the_solution() {
    let desk = doubling_desk();
    let class = "struct Solution { int main(); int twice(int n) { return main() * n; } };\n\
        int Solution::main() { return 2; }\nint main() {}";
    desk.write("solution.cpp", class);
    for first in ["", "#include \"solution.cpp\"\n"] {
        let main = "int main() { __builtin_printf(\"%d\\n\", Solution().twice(21)); }";
        desk.write("main.cpp", format!("{first}{main}"));
        #[rustfmt::skip]
        let judged = expect(&desk, &["--driver", "main.cpp"], &[
            ("right.cpp", class.into(), "AC"),
            ("misnamed.cpp", class.replace("twice", "twise"), "CE"),
        ]);
        assert_mentions(&judged[1]["notes"], "the tests use `twice`");
    }
}

#[test]
fn a_python_solution_keeps_its_tables_and_loses_its_main_program() {
    let desk = doubling_desk();
    let right = "def twice(n): return 2 * n\n";
    let busy = "import sys\nread = sys.stdin.readline\nTABLE = []\nfor n in range(30): TABLE.append(2 * n)\n\
        def twice(n): return TABLE[n]\ndef ask(): return int(read())\n\
        m = ask()\nk = m + 1\nprint(twice(5))\nif __name__ == '__main__': sys.exit(3)";
    desk.write("solution.py", right).write("lab1.py", right);
    for (first, call) in [
        ("from solution import twice", "twice"),
        ("import lab1", "lab1.twice"),
        ("", "twice"),
    ] {
        desk.write("driver.py", format!("{first}\nprint({call}(int(input())))"));
        #[rustfmt::skip]
        expect(&desk, &["--driver", "driver.py"], &[
            ("busy.py", busy.into(), "AC"),
            ("wrong.py", right.replace('2', "3"), "WA"),
            ("misnamed.py", right.replace("twice", "Twice"), "RE"),
        ]);
        let said = "the tests use `twice`, which your program does not define; rename `Twice`";
        desk.run(&words("check misnamed.py --driver driver.py"))
            .says(said);
    }
}

#[test]
fn a_java_driver_fits_itself_to_the_solutions_package_and_class_names() {
    if !has("javac") {
        return;
    }
    let desk = doubling_desk();
    let main =
        |body| format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}");
    let class = format!("class Solution {{ static {RIGHT} }}");
    desk.write("Main.java", main("System.out.println(Solution.twice(21));"))
        .write("Solution.java", &class);
    #[rustfmt::skip]
    let judged = expect(&desk, &["--driver", "Main.java", "--time-limit=5s"], &[
        ("ana/Main.java", format!("package lab;\n{class}\n{}", main("")), "AC"),
        ("bo.java", class.replace("Solution", "Solutoin"), "CE"),
    ]);
    assert_mentions(&judged[1]["notes"], "the tests use `Solution`");
}

#[test]
fn the_problems_driver_serves_every_command_and_the_reference_too() {
    let desk = desk_with_c_driver();
    let settings = "schema = 1\ndriver = 'main.c'\nreference = 'twice.c'\nspec = 'n in 1..4'";
    desk.write("problem.toml", settings)
        .write("whole.py", "print(2 * int(input()))")
        .write("class/ana.c", WRONG)
        .write("class/bo.py", "print(42)");
    for line in [
        "stress class/ana.c --exhaustive",
        "stress class/ana.c --exhaustive --reference whole.py",
    ] {
        desk.run(&words(line)).exits(1).says("Wrong answer");
    }
    let hardened = desk.json(&words("harden class/ana.c --rounds 30"), 1);
    assert_eq!(hardened["proposals"].as_array().unwrap().len(), 1);

    let grade = || desk.run(&words("grade class --json")).json()["submissions"].clone();
    let graded = grade();
    assert_eq!(
        [&graded[0]["status"], &graded[1]["status"]],
        ["judged", "skipped"]
    );
    assert_eq!(graded[0]["verdict"], "AC");
    assert_mentions(&graded[1]["notes"], "add a --driver in that language");
    desk.write("main.c", C_DRIVER.replace("&n);", "&n)"));
    assert_mentions(&grade()[0]["notes"], "the driver main.c does not compile");
}

#[test]
fn a_solution_with_a_header_and_a_driver_can_be_mutated() {
    let desk = desk_with_c_driver();
    let settings = "schema = 1\ndriver = 'main.c'\nreference = 'own.c'\nspec = 'n in 1..30'";
    let own = "#include \"two.h\"\nint twice(int n) { if (n < 5) return n + n; return TWO * n; }";
    desk.write("problem.toml", settings)
        .write("own.c", own)
        .write("two.h", "#define TWO 2");
    // Both branches give the same, so no change to the condition can be caught.
    let hardened = desk.json(&words("harden --mutate --rounds 30"), 0);
    let survivors = &hardened["mutants"]["survivors"];
    assert_mentions(&survivors[0]["after"], "n <= 5");
}

#[test]
fn a_driver_that_is_no_program_is_refused() {
    let desk = doubling_desk();
    for (driver, text, solution) in [("d.c", RIGHT, "a.c"), ("d.py", "\n", "a.py")] {
        desk.write(driver, text).write(solution, RIGHT);
        let ran = desk.run(&["check", solution, "--driver", driver]);
        ran.exits(2).says("has no main program");
    }
}
