//! The editor's questions. Its places count UTF-16 units, and the library's count bytes.

use std::ops::Range;
use std::path::PathBuf;

use krida::authoring::editor::{Finding, Suggestion, Workspace};
use krida::authoring::format;
use krida::{Loader, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::Draft;
use crate::malformed;

#[derive(Deserialize)]
pub struct Question {
    about: Topic,
    file: PathBuf,
    #[serde(default)]
    at: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Topic {
    Findings,
    Colours,
    Completions,
    Meaning,
    Layout,
}

/// For each byte of a text and for its end, how many units come before.
struct Places(Vec<usize>);

impl Places {
    fn of(text: &str) -> Self {
        let (mut places, mut units) = (Vec::new(), 0);
        for character in text.chars() {
            places.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16();
        }
        places.push(units);
        Self(places)
    }

    fn byte(&self, units: usize) -> usize {
        (self.0.partition_point(|&before| before < units)).min(self.0.len() - 1)
    }

    /// `fields` with `from` and `to`.
    fn placed(&self, range: Range<usize>, mut fields: Value) -> Value {
        let units = |byte: usize| json!(self.0[byte.min(self.0.len() - 1)]);
        (fields["from"], fields["to"]) = (units(range.start), units(range.end));
        fields
    }
}

pub fn answer(
    Question { about, file, at }: Question,
    draft: &Draft,
    loader: &Loader,
) -> Result<Value> {
    let mut workspace = Workspace::new(draft.loader(loader));
    for own in &draft.files {
        workspace.set(own.name.as_ref(), &own.text);
    }
    let lost = || malformed("there is no such file");
    let source = workspace.source(&file).ok_or_else(lost)?;
    let (places, view) = (Places::of(&source.text), || {
        workspace.view(&file).ok_or_else(lost)
    });
    Ok(match about {
        Topic::Findings => {
            let finding = |it: Finding| places.placed(it.range, json!(it.diagnostic));
            workspace.diagnose(&file).into_iter().map(finding).collect()
        }
        Topic::Colours => {
            let colour = |(range, it)| places.placed(range, json!({ "colour": format!("{it:?}") }));
            view()?.colours().into_iter().map(colour).collect()
        }
        Topic::Completions => {
            let (replaced, suggestions) = view()?.complete(places.byte(at));
            let suggestions = Value::from_iter(suggestions.into_iter().map(suggestion));
            places.placed(replaced, json!({ "suggestions": suggestions }))
        }
        Topic::Meaning => {
            let meaning = view()?.hover(places.byte(at));
            json!(
                meaning.map(|(token, text)| places.placed(token.range(), json!({ "text": text })))
            )
        }
        Topic::Layout => json!(format(&source.name, &source.text)?.text),
    })
}

fn suggestion(it: Suggestion) -> Value {
    json!({ "text": it.text, "needsBrackets": it.needs_brackets, "detail": it.detail, "doc": it.doc })
}
