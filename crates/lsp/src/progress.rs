//! Shows how far the check of a project has come.

use gen_lsp_types::{
    LspNotificationMethod, LspRequestMethod, ProgressParams, ProgressToken, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};
use serde::Serialize;

use crate::transport;

#[derive(Default)]
pub(crate) struct Progress {
    /// A token serves only once.
    token: i32,
    /// The most files that have been left since it was shown. `None` while it is not.
    total: Option<usize>,
}

impl Progress {
    pub fn report(&mut self, files_left: usize) {
        let total = self.total.unwrap_or(0).max(files_left);
        let message = Some(format!("{files_left} left"));
        let percentage = Some((100 * (total - files_left) / total.max(1)) as u32);
        if self.total.replace(total).is_some() {
            self.send(WorkDoneProgressReport { cancellable: None, message, percentage });
        } else {
            self.token += 1;
            let parameters = WorkDoneProgressCreateParams { token: ProgressToken::Int(self.token) };
            transport::ask(LspRequestMethod::WindowWorkDoneProgressCreate, parameters);
            self.send(WorkDoneProgressBegin {
                title: "Checking files".to_owned(),
                cancellable: None,
                message,
                percentage,
            });
        }
    }

    pub fn end(&mut self) {
        if self.total.take().is_some() {
            self.send(WorkDoneProgressEnd { message: None });
        }
    }

    fn send(&self, value: impl Serialize) {
        let value = serde_json::to_value(value).expect("the protocol's types are JSON");
        let parameters = ProgressParams { token: ProgressToken::Int(self.token), value };
        transport::notify(LspNotificationMethod::Progress, parameters);
    }
}
