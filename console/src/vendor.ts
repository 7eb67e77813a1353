export { MultiDirectedGraph } from "graphology";
export { createContext, render } from "preact";
export {
  useContext,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "preact/hooks";
export { Fragment, jsx, jsxs } from "preact/jsx-runtime";
export { Sigma } from "sigma";
export { extremityArrow, layerDashed, pathCurved, pathLine, pathLoop } from "sigma/rendering";
