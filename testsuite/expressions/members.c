struct box { int side; } box, *pointer, row[2];
const struct box fixed;
struct hidden *opaque; // note at `hidden`: 'struct hidden' is declared here, without its members
int read(int n) {
  _Static_assert(_Generic(&fixed.side, const int *: 1), "");
  n = row->side;
  n = box.volume; // error: 'struct box' has no member 'volume'
  n = box->side; // error: '->' is used on 'struct box', which is not a pointer // fix: `->` -> `.`
  n = pointer.side; // error: '.' is used on 'struct box *', which is not a struct or // fix: `.` -> `->`
  n = n.side; // error: the member 'side' is sought in 'int', which is not a struct
  n = n->side; // error: '->' is used on 'int', which is not a pointer
  return opaque->side; // error: the member 'side' is sought in the incomplete type 'struct
}
