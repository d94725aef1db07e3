//! How reading a list can fail.

use super::message::catalogue;

catalogue! {
    endless_list(path: &str) TooLarge = "A lista {} não termina; use limit ou um filtro" | "The list {} does not end; use limit or a filter";
    shifting_list(path: &str) ShiftingList = "A lista {} mudou, ou veio incompleta, em várias leituras seguidas; tente de novo"
        | "The list {} changed, or came incomplete, in several readings running; try again";
}
