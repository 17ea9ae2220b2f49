//! Makes the tests that a package only describes, as Polygon's smaller packages do: inputs from
//! their generators' commands, and answers from the reference. They go to the scratch folder.

use std::collections::HashMap;
use std::fs::File;

use super::case::cleaned;
use super::generator_program::GeneratorProgram;
use super::pool;
use super::prepared::Judge;
use super::reference::Reference;
use super::runner::Start;
use crate::error::Result;
use crate::files::Content;
use crate::problem::UnmadeTest;

impl Judge<'_> {
    /// Call it before any stored test is read. A second call finds nothing to do.
    pub fn make_missing_tests(&self) -> Result<()> {
        let is_missing =
            |it: &&UnmadeTest| !it.answer.as_ref().unwrap_or(&it.input).path().exists();
        let missing = Vec::from_iter(self.problem.storage.unmade.iter().filter(is_missing));
        if missing.is_empty() {
            return Ok(());
        }
        self.check_reference(self.problem.checked_tests()?, &[], None)?;
        let generators: HashMap<_, _> = (missing.iter())
            .filter_map(|it| it.generator.as_ref())
            .map(|(program, _)| (program.path(), GeneratorProgram::new(self, program)))
            .collect();
        let needs_answers = missing.iter().any(|it| it.answer.is_some());
        let prepare = || {
            needs_answers
                .then(|| Reference::new(self, Start::Cold))
                .transpose()
        };
        let make = |reference: &mut Option<Reference>, test: &UnmadeTest| {
            let input = match &test.generator {
                Some((program, args)) => {
                    let input = generators[program.path()].run(args)?;
                    input.copy_to(&mut File::create(test.input.path())?)?;
                    input
                }
                None => cleaned(
                    Content::load(&test.input)?,
                    self.problem.checking.comparison,
                )?,
            };
            if let (Some(file), Some(reference)) = (&test.answer, reference) {
                let answer = reference.answer(&input).map_err(|mut error| {
                    error.message += &format!("\nThe input was {}", test.input);
                    error
                })?;
                answer.copy_to(&mut File::create(file.path())?)?;
            }
            self.machine.advance(1);
            Ok(())
        };
        (self.machine).begin("Making the package's tests", Some(missing.len() as u64));
        pool::map_with(self.machine.jobs, missing.iter().copied(), prepare, make).map(drop)
    }
}
