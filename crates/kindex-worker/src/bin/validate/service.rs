//! The worker's state: specs and validators, which editors share, and each editor's session.

use std::rc::Rc;
use std::sync::Arc;

use kindex_assist::fix;
use kindex_graph::Graph;
use kindex_protocol::validate::{MAX_COMPARED, Question, Reply, Request, SessionId, SpecKey, Target};
use kindex_validate::{Options, Validator};
use rustc_hash::FxHashMap;

use crate::checks::Checks;
use crate::text::Text;
use crate::{assist, replies};

/// The least recently used validator beyond this many is dropped, with the specs that only it uses.
const MAX_VALIDATORS: usize = 2 * MAX_COMPARED;

/// One request checks documents until it has read this many bytes: some tens of milliseconds.
pub const STEP_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct Service {
    specs: FxHashMap<SpecKey, Arc<Graph>>,
    /// The one used last is at the end.
    validators: Vec<(Target, Rc<Validator>)>,
    sessions: FxHashMap<SessionId, Session>,
}

struct Session {
    text: Text,
    checks: Vec<Checks>,
}

impl Session {
    fn new(text: Text, mut checks: Vec<Checks>) -> Self {
        checks.iter_mut().for_each(Checks::text_has_changed);
        Self { text, checks }
    }
}

impl Service {
    pub fn handle(&mut self, request: Request, attachment: Vec<u8>) -> Reply {
        match request {
            Request::Spec(key) => {
                let unpack = || Graph::unpack(&attachment).expect("the page has unpacked the same bytes");
                self.specs.entry(key).or_insert_with(|| Arc::new(unpack()));
            }
            Request::Text(session) => {
                let text = Text::new(String::from_utf8(attachment).expect("the browser encoded it"));
                let checks = self.sessions.remove(&session).map(|old| old.checks).unwrap_or_default();
                self.sessions.insert(session, Session::new(text, checks));
            }
            Request::Close(session) => _ = self.sessions.remove(&session),
            Request::Ask { session: id, changes, target, question } => {
                let Some(mut session) = self.sessions.remove(&id) else { return Reply::LacksText };
                if !changes.is_empty() {
                    session = Session::new(session.text.changed(changes), session.checks);
                }
                let reply = self.answer(&mut session, &target, question).unwrap_or_else(Reply::LacksSpec);
                self.sessions.insert(id, session);
                return reply;
            }
        }
        Reply::Done
    }

    fn answer(&mut self, session: &mut Session, target: &Target, question: Question) -> Result<Reply, SpecKey> {
        let Session { text, checks } = session;
        let checked_against = match &question {
            Question::Check => std::slice::from_ref(target),
            Question::Compare(targets) => targets,
            _ => &[],
        };
        let mut budget = STEP_BYTES;
        for target in checked_against {
            if !self.checks(checks, target)?.advance(&text.string, &mut budget) {
                return Ok(Reply::Unfinished);
            }
        }
        Ok(match question {
            Question::Check => Reply::Checked(replies::checked(self.checks(checks, target)?, text)),
            Question::Compare(targets) => {
                let mut columns = Vec::new();
                for target in &targets {
                    columns.push(self.checks(checks, target)?.check(&text.string));
                }
                Reply::Compared(replies::comparison(&columns))
            }
            Question::Complete(at) => Reply::Completions(assist::complete(self.checks(checks, target)?, text, at)),
            Question::Hover(at) => Reply::Hover(assist::hover(self.checks(checks, target)?, text, at)),
            Question::SafeFixes => {
                let mut before = Text::new(text.string.clone());
                let rounds = fix::apply_safe(&*self.validator(target)?, &text.string).rounds.into_iter().map(|edits| {
                    let after = before.edited(&edits);
                    let before = std::mem::replace(&mut before, after);
                    edits.into_iter().map(|edit| before.in_units(edit)).collect()
                });
                Reply::SafeFixes(rounds.collect())
            }
            Question::Shareable => assist::shareable(text),
        })
    }

    fn checks<'a>(&mut self, all: &'a mut Vec<Checks>, target: &Target) -> Result<&'a mut Checks, SpecKey> {
        let validator = self.validator(target)?;
        all.retain(|checks| self.validators.iter().any(|(_, kept)| Rc::ptr_eq(kept, checks.base())));
        Ok(match all.iter().position(|checks| Rc::ptr_eq(checks.base(), &validator)) {
            Some(index) => &mut all[index],
            None => all.push_mut(Checks::new(validator)),
        })
    }

    fn validator(&mut self, target: &Target) -> Result<Rc<Validator>, SpecKey> {
        let validator = match self.validators.iter().position(|(known, _)| known == target) {
            Some(index) => self.validators.remove(index).1,
            None => {
                let specs = target.specs.iter().map(|key| self.specs.get(key).ok_or(*key));
                let graph = match specs.collect::<Result<Vec<_>, _>>()?[..] {
                    [only] => only.clone(),
                    ref layers => Arc::new(Graph::layered(layers.iter().map(|&layer| &**layer))),
                };
                Rc::new(Validator::new(graph, Options { ty: target.ty, ..Options::default() }))
            }
        };
        self.validators.push((target.clone(), validator.clone()));
        if self.validators.len() > MAX_VALIDATORS {
            let (oldest, _) = self.validators.remove(0);
            let in_use = |key: &SpecKey| self.validators.iter().any(|(target, _)| target.specs.contains(key));
            oldest.specs.iter().filter(|key| !in_use(key)).for_each(|key| _ = self.specs.remove(key));
        }
        Ok(validator)
    }
}
