// What dragging does in the editor: a handle draws an arc, and a box moves.

/** @import { Editor } from "./editor.js" */
/** @import { NodeView } from "./node.js" */
/** @import { Drag } from "./pointer.js" */

/**
 * @param {Editor} editor
 * @param {NodeView} parent
 * @returns {Drag}
 */
export function arcDrag(editor, parent) {
  return {
    move(event) {
      if (editor.connecting?.parent !== parent) editor.connectFrom(parent);
      editor.aim(event);
    },
    end(dropped) {
      if (dropped) editor.connecting?.to(editor.connecting.aimed);
      editor.cancel();
    },
  };
}

/**
 * @param {Editor} editor
 * @param {NodeView} node
 * @param {PointerEvent} press
 * @returns {Drag}
 */
export function nodeDrag(editor, node, press) {
  const [start, grip] = [{ x: node.x, y: node.y }, editor.camera.pointAt(press)];
  return {
    move(event) {
      const { x, y } = editor.camera.pointAt(event);
      const { left, top, right, bottom } = editor.camera.view;
      editor.held = node;
      node.moveTo({
        x: start.x + Math.round(Math.min(Math.max(x, left), right) - grip.x),
        y: start.y + Math.round(Math.min(Math.max(y, top), bottom) - grip.y),
      });
    },
    end(dropped) {
      editor.held = undefined;
      if (dropped) editor.drop(node);
      else node.moveTo(start);
    },
  };
}
