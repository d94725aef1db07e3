//! How reading a list can fail.

use super::message::catalogue;

catalogue! {
    endless_list(path: &str) TooLarge = "A lista {} não termina; use limit ou um filtro" | "The list {} does not end; use limit or a filter";
    shifting_list(path: &str) ShiftingList = "A lista {} mudou, ou veio incompleta, em várias leituras seguidas; tente de novo"
        | "The list {} changed, or came incomplete, in several readings running; try again";
    repeated_page(path: &str) BadResponse = "A lista {} repete a mesma página, embora anuncie uma próxima"
        | "The list {} repeats one page, though it names a next";
    labels_ignored(names: &[String]) UnknownLabel =
        "O servidor ignorou o filtro de labels ({}): confira os nomes, ou use paginate, que filtra por conta própria"
        | "The server ignored the label filter ({}): check the names, or use paginate, which filters by itself";
    milestones_ignored(names: &[String]) InvalidArgument = "O servidor ignorou o filtro de milestones ({}): confira os nomes"
        | "The server ignored the milestone filter ({}): check the names";
}
