// The older home of PyMemberDef.
#include <Python.h>
