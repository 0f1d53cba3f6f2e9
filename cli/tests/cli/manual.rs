//! The manual's commands run, in the order in which they stand.

use crate::Folder;

#[test]
fn the_commands_of_the_manual_succeed() {
    for page in [include_str!("../../../docs/command-line.md"), include_str!("../../../docs/permalinks.md")] {
        let folder = Folder::new();
        let scripts = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let commands: Vec<_> = scripts.flat_map(str::lines).collect();
        assert!(commands.len() > 1);
        for command in commands {
            let (command, redirection) = command.split_once(" > ").unwrap_or((command, "output"));
            folder.write(redirection, folder.succeeds(command.strip_prefix("spvlab ").unwrap()).output);
        }
    }
}
