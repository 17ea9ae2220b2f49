//! Makes the tests that a package only describes, as Polygon's smaller packages do: inputs from
//! their generators' commands, and answers from the reference. They go to the scratch folder.

use std::fs::File;

use super::{GeneratorProgram, Judge, Origin, TestMaker};
use crate::error::Result;

impl Judge<'_> {
    /// Call it before any stored test is read. A second call finds nothing to do.
    pub fn make_missing_tests(&self) -> Result<()> {
        let mut missing = Vec::from_iter(&self.problem.storage.unmade);
        missing.retain(|it| !it.answer.as_ref().unwrap_or(&it.input).path().exists());
        if missing.is_empty() {
            return Ok(());
        }
        let tests = self.problem.checked_tests()?;
        let commands = Vec::from_iter(missing.iter().map(|test| {
            let (program, arguments) = test.generator.as_ref()?;
            Some((GeneratorProgram::new(self, program), arguments))
        }));
        let origins = missing.iter().zip(&commands).map(|(test, it)| match it {
            Some((generator, arguments)) => Origin::Command(generator, arguments.to_vec()),
            None => Origin::File(&test.input, &[]),
        });
        let mut maker = TestMaker::new(self, "the package's generator");
        // As with stored tests, only `verify` waits for the validators to be built.
        maker.validates = false;
        maker.answers = missing.iter().any(|it| it.answer.is_some());
        if maker.answers {
            self.check_reference(tests, &[], None)?;
        }
        (self.machine).begin("Making the package's tests", Some(missing.len() as u64));
        maker.make_each(origins, |position, input, answer| {
            let test = missing[position];
            if test.generator.is_some() {
                input.copy_to(&mut File::create(test.input.path())?)?;
            }
            if let Some(file) = &test.answer {
                answer.copy_to(&mut File::create(file.path())?)?;
            }
            Ok(())
        })?;
        Ok(())
    }
}
