struct box { int side; } box, *pointer, row[2];
const struct box fixed;
struct hidden *opaque;
int read(int n) {
  _Static_assert(_Generic(&fixed.side, const int *: 1), "");
  n = row->side;
  n = box.volume; // error: 'struct box' has no member 'volume'
  n = box->side; // error: '->' is used on 'struct box', which is not a pointer
  n = pointer.side; // error: '.' is used on 'struct box *', which is not a struct or
  n = n.side; // error: the member 'side' is sought in 'int', which is not a struct
  n = n->side; // error: '->' is used on 'int', which is not a pointer
  return opaque->side; // error: the member 'side' is sought in the incomplete type 'struct
}
