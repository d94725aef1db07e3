//! Why the server refused a merge. Only its words tell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    HeadMoved,
    /// Another push to the base won, or the server is checking the pull request again.
    Busy,
    /// A lost race for the base with a newer git, or a hook that refuses in silence.
    Unexplained,
    RequiredChecks,
    Style,
    Approvals,
    ChangesRequested,
    Behind,
    Dependencies,
    Permission,
}

const WORDS: &[(u16, &str, Refusal)] = &[
    (409, "head out of date", Refusal::HeadMoved),
    (409, "cannot lock ref", Refusal::Busy),
    (409, "push out of date", Refusal::Busy),
    (409, "pushrejected without remote", Refusal::Unexplained),
    // What is left are the hook's refusals, as of the job's own token.
    (409, "pushrejected", Refusal::Permission),
    (405, "try again later", Refusal::Busy),
    (405, "status checks", Refusal::RequiredChecks),
    (405, "merge style", Refusal::Style),
    (405, "enough approvals", Refusal::Approvals),
    (405, "review requests", Refusal::Approvals),
    (405, "requested changes", Refusal::ChangesRequested),
    (405, "behind the base", Refusal::Behind),
    (405, "user not allowed", Refusal::Permission),
    (405, "protected files", Refusal::Permission),
    (403, "", Refusal::Permission),
    (405, "dependenc", Refusal::Dependencies),
    (500, "dependenc", Refusal::Dependencies),
];

impl Refusal {
    pub fn of(status: u16, body: &str) -> Option<Self> {
        let body = body.to_ascii_lowercase();
        WORDS.iter().find(|(listed, words, _)| *listed == status && body.contains(words)).map(|(.., refusal)| *refusal)
    }

    /// As `error.reason` names it.
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Approvals => Some("approvals"),
            Self::ChangesRequested => Some("changes-requested"),
            Self::Behind => Some("behind"),
            Self::Dependencies => Some("dependencies"),
            Self::Permission => Some("permission"),
            Self::HeadMoved | Self::Busy | Self::Unexplained | Self::RequiredChecks | Self::Style => None,
        }
    }
}
