struct box { int side; } box, *pointer, row[2]; // note: 'struct box' is defined here
const struct box fixed;
struct hidden *opaque; // note at `hidden`: 'struct hidden' is declared here, without its members
int read(int n) {
  _Static_assert(_Generic(&fixed.side, const int *: 1), "");
  n = row->side;
  n = box.volume; // error: 'struct box' has no member 'volume'
  n = box->side; // error at `-`: member access '->' on 'struct box', which is not a pointer; did you mean '.'? // guess: `->` -> `.`
  n = pointer.side; // error at `.`: member access '.' on 'struct box *', which is not a struct or union; did you mean '->'? // fix: `.` -> `->`
  n = n.side; // error at `.`: member access '.side' on 'int', which is not a struct or union
  n = n->side; // error at `-`: member access '->' on 'int', which is not a pointer
  return opaque->side; // error at `-`: member access '.side' on the incomplete type 'struct hidden'
}
