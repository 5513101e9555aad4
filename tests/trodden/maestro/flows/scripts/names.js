output.notes = ["Note 1", 'Note 2'];
output.page = {
  late: "Loaded late",
  skip: false,
}
